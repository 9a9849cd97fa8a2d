variable "users" {}

resource "terraform_data" "user" {
  for_each = { for user in var.users : user.id => user }

  input = each.value.team
}

output "ids" {
  value = { for key, user in terraform_data.user : key => user.id }
}
