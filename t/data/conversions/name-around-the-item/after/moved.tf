moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["n2"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["n10"]
}

moved {
  from = terraform_data.alarm[2]
  to   = terraform_data.alarm["n1"]
}

moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["n2"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["n10"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["n1"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["n2"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["n10"]
}

moved {
  from = terraform_data.server[2]
  to   = terraform_data.server["n1"]
}
