moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["zb"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["za"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["zc"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["web"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["api"]
}

moved {
  from = terraform_data.table[0]
  to   = terraform_data.table["zb"]
}

moved {
  from = terraform_data.table[1]
  to   = terraform_data.table["za"]
}

moved {
  from = terraform_data.table[2]
  to   = terraform_data.table["zc"]
}

moved {
  from = module.network.terraform_data.subnet[0]
  to   = module.network.terraform_data.subnet["zb"]
}

moved {
  from = module.network.terraform_data.subnet[1]
  to   = module.network.terraform_data.subnet["za"]
}

moved {
  from = module.network.terraform_data.subnet[2]
  to   = module.network.terraform_data.subnet["zc"]
}
