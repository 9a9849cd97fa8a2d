output "database_passwords" {
  value     = { for k, password in random_password.database : k => password.result }
  sensitive = true
}

output "gateway_id" {
  value = one(terraform_data.gateway[*].id)
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}

output "vpc_id" {
  value = terraform_data.vpc.id
}
