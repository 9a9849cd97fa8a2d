moved {
  from = terraform_data.mailbox[0]
  to   = terraform_data.mailbox["cedar"]
}

moved {
  from = terraform_data.mailbox[1]
  to   = terraform_data.mailbox["ash"]
}

moved {
  from = terraform_data.mailbox[2]
  to   = terraform_data.mailbox["birch"]
}

moved {
  from = terraform_data.user[0]
  to   = terraform_data.user["ash"]
}

moved {
  from = terraform_data.user[1]
  to   = terraform_data.user["birch"]
}

moved {
  from = terraform_data.user[2]
  to   = terraform_data.user["cedar"]
}
