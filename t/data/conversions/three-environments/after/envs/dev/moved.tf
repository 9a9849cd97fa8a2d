moved {
  from = module.site.terraform_data.server[0]
  to   = module.site.terraform_data.server["web"]
}

moved {
  from = module.site.terraform_data.server[1]
  to   = module.site.terraform_data.server["api"]
}

moved {
  from = module.site.terraform_data.subnet[0]
  to   = module.site.terraform_data.subnet["za"]
}

moved {
  from = module.site.terraform_data.volume[0]
  to   = module.site.terraform_data.volume["web"]
}

moved {
  from = module.site.terraform_data.volume[1]
  to   = module.site.terraform_data.volume["api"]
}
