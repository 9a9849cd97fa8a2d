variable "teams" {
  type = list(object({ name = string, members = list(string) }))
  default = [
    { name = "ops", members = ["cy", "ana"] },
    { name = "data", members = ["bo", "di", "ana"] },
  ]
}

module "team" {
  source = "./team"
  count  = length(var.teams)

  members = var.teams[count.index].members
}
