moved {
  from = module.web.random_password.console[0]
  to   = module.web.random_password.console["acc02"]
}

moved {
  from = module.web.random_password.console[1]
  to   = module.web.random_password.console["acc01"]
}

moved {
  from = module.web.terraform_data.record[0]
  to   = module.web.terraform_data.record["acc02"]
}

moved {
  from = module.web.terraform_data.record[1]
  to   = module.web.terraform_data.record["acc01"]
}

moved {
  from = module.web.terraform_data.server[0]
  to   = module.web.terraform_data.server["acc02"]
}

moved {
  from = module.web.terraform_data.server[1]
  to   = module.web.terraform_data.server["acc01"]
}
