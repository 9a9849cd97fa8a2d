resource "aws_iam_user" "backup" {
  name = "backup"
}

# Copies are kept on another continent.
resource "aws_cloudwatch_log_group" "archive" {
  for_each = toset(["audit", "flow", "mail"])
  provider = aws.backup

  name = "/archive/${each.key}"
  tags = var.tags
}

resource "aws_ssm_parameter" "origin" {
  provider = aws.backup

  name  = "/archive/origin"
  type  = "String"
  value = join(",", var.public_subnet_ids)
}
