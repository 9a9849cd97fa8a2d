moved {
  from = terraform_data.database
  to   = module.db.terraform_data.database
}

moved {
  from = terraform_data.replica
  to   = module.db.terraform_data.replica
}
