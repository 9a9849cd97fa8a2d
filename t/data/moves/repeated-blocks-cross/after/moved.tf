moved {
  from = terraform_data.logs
  to   = module.network.terraform_data.logs
}

moved {
  from = terraform_data.subnet
  to   = module.network.terraform_data.subnet
}

moved {
  from = terraform_data.vpc
  to   = module.network.terraform_data.vpc
}

moved {
  from = terraform_data.server
  to   = module.apps.module.web.terraform_data.server
}

moved {
  from = module.network
  to   = module.net
}
