moved {
  from = module.web.random_password.console[0]
  to   = module.web.random_password.console["web08"]
}

moved {
  from = module.web.random_password.console[1]
  to   = module.web.random_password.console["web09"]
}

moved {
  from = module.web.random_password.console[2]
  to   = module.web.random_password.console["web10"]
}

moved {
  from = module.web.terraform_data.record[0]
  to   = module.web.terraform_data.record["web08"]
}

moved {
  from = module.web.terraform_data.record[1]
  to   = module.web.terraform_data.record["web09"]
}

moved {
  from = module.web.terraform_data.record[2]
  to   = module.web.terraform_data.record["web10"]
}

moved {
  from = module.web.terraform_data.server[0]
  to   = module.web.terraform_data.server["web08"]
}

moved {
  from = module.web.terraform_data.server[1]
  to   = module.web.terraform_data.server["web09"]
}

moved {
  from = module.web.terraform_data.server[2]
  to   = module.web.terraform_data.server["web10"]
}
