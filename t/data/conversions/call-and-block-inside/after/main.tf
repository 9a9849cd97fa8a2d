variable "teams" {
  type = list(object({ name = string, members = list(string) }))
  default = [
    { name = "ops", members = ["cy", "ana"] },
    { name = "data", members = ["bo", "di", "ana"] },
  ]
}

module "team" {
  source   = "./team"
  for_each = { for team in var.teams : team.name => team }

  members = each.value.members
}
