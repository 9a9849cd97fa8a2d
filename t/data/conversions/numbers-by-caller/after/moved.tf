moved {
  from = module.jobs.terraform_data.worker[0]
  to   = module.jobs.terraform_data.worker["jobs-01"]
}

moved {
  from = module.jobs.terraform_data.worker[1]
  to   = module.jobs.terraform_data.worker["jobs-02"]
}

moved {
  from = module.web.terraform_data.worker[0]
  to   = module.web.terraform_data.worker["web-01"]
}

moved {
  from = module.web.terraform_data.worker[1]
  to   = module.web.terraform_data.worker["web-02"]
}

moved {
  from = module.web.terraform_data.worker[2]
  to   = module.web.terraform_data.worker["web-03"]
}
