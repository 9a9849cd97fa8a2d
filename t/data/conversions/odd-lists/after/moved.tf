moved {
  from = terraform_data.database[0]
  to   = terraform_data.database["shop"]
}

moved {
  from = terraform_data.database[1]
  to   = terraform_data.database["blog"]
}

moved {
  from = terraform_data.limit[0]
  to   = terraform_data.limit["api"]
}

moved {
  from = terraform_data.limit[1]
  to   = terraform_data.limit["web"]
}

moved {
  from = terraform_data.login[0]
  to   = terraform_data.login["cy"]
}

moved {
  from = terraform_data.login[1]
  to   = terraform_data.login["ana"]
}

moved {
  from = terraform_data.region[0]
  to   = terraform_data.region["east"]
}

moved {
  from = terraform_data.region[1]
  to   = terraform_data.region["west"]
}
