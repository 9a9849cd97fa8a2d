locals {
  users = [{ id = "u1", login = "ann" }, { id = "u2", login = "bob" }]
  hosts = {
    h1 = { name = "oak" }
    h2 = { name = "ash" }
  }
}

resource "terraform_data" "user" {
  for_each = { for user in local.users : user.id => user }

  input = { login = each.value.login, id = each.key }
}

resource "terraform_data" "mailbox" {
  for_each = terraform_data.user

  input = terraform_data.user[each.key].id
}

resource "terraform_data" "host" {
  for_each = local.hosts

  input = { name = each.value.name, owner = terraform_data.user["u2"].id }
}

output "first" {
  value = terraform_data.host["h1"].id
}
