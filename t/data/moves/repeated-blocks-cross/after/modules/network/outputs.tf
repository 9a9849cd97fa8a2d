output "logs_id" {
  value = try(terraform_data.logs[0].id, "none")
}

output "logs_id_or_null" {
  value = one(terraform_data.logs[*].id)
}

output "subnet_count" {
  value = length(terraform_data.subnet)
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}
