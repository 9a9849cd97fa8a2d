moved {
  from = module.team.terraform_data.user["bob"]
  to   = module.team.terraform_data.user["Rob Roy"]
}
