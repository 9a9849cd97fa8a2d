output "login_keys" {
  value = keys(random_password.login)
}

output "login_lengths" {
  value = { for k, password in random_password.login : k => password.length }
}

output "login_passwords" {
  value     = { for k, password in random_password.login : k => password.result }
  sensitive = true
}
