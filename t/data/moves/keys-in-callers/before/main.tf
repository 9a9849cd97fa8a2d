variable "users" {
  type = list(object({ id = string, team = string }))
}

module "team" {
  source = "./team"

  users = var.users
}

module "guests" {
  source = "./team"

  users = [{ id = "bob", team = "none" }]
}

output "bob" {
  value = module.team.ids.bob
}
