output "server_id" {
  description = "For the monitors."
  value       = terraform_data.server.id
}
