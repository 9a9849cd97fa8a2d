moved {
  from = terraform_data.mailbox["u1"]
  to   = terraform_data.mailbox["ann"]
}

moved {
  from = terraform_data.mailbox["u2"]
  to   = terraform_data.mailbox["bob"]
}

moved {
  from = terraform_data.user["u1"]
  to   = terraform_data.user["ann"]
}

moved {
  from = terraform_data.user["u2"]
  to   = terraform_data.user["bob"]
}

moved {
  from = terraform_data.host["h1"]
  to   = terraform_data.host["oak"]
}

moved {
  from = terraform_data.host["h2"]
  to   = terraform_data.host["ash"]
}
