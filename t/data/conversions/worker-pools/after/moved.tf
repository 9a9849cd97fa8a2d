moved {
  from = terraform_data.pool[0]
  to   = terraform_data.pool["general"]
}

moved {
  from = terraform_data.pool[1]
  to   = terraform_data.pool["spot"]
}

moved {
  from = terraform_data.pool[2]
  to   = terraform_data.pool["gpu"]
}

moved {
  from = terraform_data.profile[0]
  to   = terraform_data.profile["general"]
}

moved {
  from = terraform_data.profile[1]
  to   = terraform_data.profile["spot"]
}

moved {
  from = terraform_data.profile[2]
  to   = terraform_data.profile["gpu"]
}

moved {
  from = terraform_data.template[0]
  to   = terraform_data.template["general"]
}

moved {
  from = terraform_data.template[1]
  to   = terraform_data.template["spot"]
}

moved {
  from = terraform_data.template[2]
  to   = terraform_data.template["gpu"]
}
