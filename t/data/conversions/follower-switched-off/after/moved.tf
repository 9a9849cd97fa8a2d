moved {
  from = terraform_data.backup[0]
  to   = terraform_data.backup["ash"]
}

moved {
  from = terraform_data.backup[1]
  to   = terraform_data.backup["birch"]
}

moved {
  from = terraform_data.backup[2]
  to   = terraform_data.backup["cedar"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["ash"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["birch"]
}

moved {
  from = terraform_data.server[2]
  to   = terraform_data.server["cedar"]
}
