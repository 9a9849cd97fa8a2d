output "archive_log_group_arns" {
  value = { for k, group in aws_cloudwatch_log_group.archive : k => group.arn }
}
