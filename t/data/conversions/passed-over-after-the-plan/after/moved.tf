moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["oak"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["ash"]
}
