moved {
  from = terraform_data.guest[0]
  to   = terraform_data.guest["di"]
}

moved {
  from = terraform_data.guest[1]
  to   = terraform_data.guest["ed"]
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["ana"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["bo"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["cy"]
}
