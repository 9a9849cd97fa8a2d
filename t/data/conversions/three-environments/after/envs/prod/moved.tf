moved {
  from = module.site.terraform_data.server[0]
  to   = module.site.terraform_data.server["web"]
}

moved {
  from = module.site.terraform_data.server[1]
  to   = module.site.terraform_data.server["jobs"]
}

moved {
  from = module.site.terraform_data.server[2]
  to   = module.site.terraform_data.server["api"]
}

moved {
  from = module.site.terraform_data.server[3]
  to   = module.site.terraform_data.server["mail"]
}

moved {
  from = module.site.terraform_data.subnet[0]
  to   = module.site.terraform_data.subnet["za"]
}

moved {
  from = module.site.terraform_data.subnet[1]
  to   = module.site.terraform_data.subnet["zb"]
}

moved {
  from = module.site.terraform_data.subnet[2]
  to   = module.site.terraform_data.subnet["zc"]
}

moved {
  from = module.site.terraform_data.volume[0]
  to   = module.site.terraform_data.volume["web"]
}

moved {
  from = module.site.terraform_data.volume[1]
  to   = module.site.terraform_data.volume["jobs"]
}

moved {
  from = module.site.terraform_data.volume[2]
  to   = module.site.terraform_data.volume["api"]
}

moved {
  from = module.site.terraform_data.volume[3]
  to   = module.site.terraform_data.volume["mail"]
}
