moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["zb"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["za"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["zc"]
}
