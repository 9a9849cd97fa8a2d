moved {
  from = terraform_data.room[0]
  to   = terraform_data.room["chat"]
}

moved {
  from = terraform_data.room[1]
  to   = terraform_data.room["alerts"]
}
