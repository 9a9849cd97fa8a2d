output "db_host" {
  value = terraform_data.db.output.host
}

output "db_port" {
  value = terraform_data.db.output.port
}

output "user_passwords" {
  value     = { for k, password in random_password.user : k => password.result }
  sensitive = true
}
