moved {
  from = random_password.user
  to   = module.database.random_password.user
}

moved {
  from = terraform_data.db
  to   = module.database.terraform_data.db
}

moved {
  from = terraform_data.app
  to   = module.app.terraform_data.app
}
