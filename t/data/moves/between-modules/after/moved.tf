moved {
  from = module.network.terraform_data.firewall
  to   = module.app.terraform_data.firewall
}
