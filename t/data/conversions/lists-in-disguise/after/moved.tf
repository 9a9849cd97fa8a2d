moved {
  from = terraform_data.host[0]
  to   = terraform_data.host["oak"]
}

moved {
  from = terraform_data.host[1]
  to   = terraform_data.host["elm"]
}

moved {
  from = terraform_data.host[2]
  to   = terraform_data.host["fir"]
}

moved {
  from = terraform_data.record[0]
  to   = terraform_data.record["oak"]
}

moved {
  from = terraform_data.record[1]
  to   = terraform_data.record["elm"]
}

moved {
  from = terraform_data.record[2]
  to   = terraform_data.record["fir"]
}

moved {
  from = terraform_data.rule[0]
  to   = terraform_data.rule["https"]
}

moved {
  from = terraform_data.rule[1]
  to   = terraform_data.rule["ssh"]
}

moved {
  from = terraform_data.rule[2]
  to   = terraform_data.rule["http"]
}
