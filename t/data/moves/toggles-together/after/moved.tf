moved {
  from = terraform_data.group[0]
  to   = terraform_data.group
}

moved {
  from = terraform_data.stream[0]
  to   = terraform_data.log
}
