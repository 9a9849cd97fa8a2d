output "database" {
  description = "Only for depends_on."
  value       = terraform_data.database
}
