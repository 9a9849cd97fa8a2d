moved {
  from = terraform_data.back[0]
  to   = terraform_data.back["za"]
}

moved {
  from = terraform_data.back[1]
  to   = terraform_data.back["zb"]
}

moved {
  from = terraform_data.back[2]
  to   = terraform_data.back["zc"]
}

moved {
  from = terraform_data.front[0]
  to   = terraform_data.front["za"]
}

moved {
  from = terraform_data.front[1]
  to   = terraform_data.front["zb"]
}

moved {
  from = terraform_data.front[2]
  to   = terraform_data.front["zc"]
}

moved {
  from = terraform_data.gateway[0]
  to   = terraform_data.gateway["za"]
}

moved {
  from = terraform_data.gateway[1]
  to   = terraform_data.gateway["zb"]
}

moved {
  from = terraform_data.gateway[2]
  to   = terraform_data.gateway["zc"]
}
