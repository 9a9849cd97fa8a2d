moved {
  from = module.team[0]
  to   = module.team["ops"]
}

moved {
  from = module.team[0].terraform_data.seat[0]
  to   = module.team[0].terraform_data.seat["cy"]
}

moved {
  from = module.team[0].terraform_data.seat[1]
  to   = module.team[0].terraform_data.seat["ana"]
}

moved {
  from = module.team[1]
  to   = module.team["data"]
}

moved {
  from = module.team[1].terraform_data.seat[0]
  to   = module.team[1].terraform_data.seat["bo"]
}

moved {
  from = module.team[1].terraform_data.seat[1]
  to   = module.team[1].terraform_data.seat["di"]
}

moved {
  from = module.team[1].terraform_data.seat[2]
  to   = module.team[1].terraform_data.seat["ana"]
}
