moved {
  from = terraform_data.address
  to   = terraform_data.address[0]
}

moved {
  from = terraform_data.gateway
  to   = terraform_data.gateway[0]
}
