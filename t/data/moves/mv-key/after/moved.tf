moved {
  from = random_password.login["bob"]
  to   = random_password.login["rob"]
}

moved {
  from = terraform_data.user["bob"]
  to   = terraform_data.user["rob"]
}
