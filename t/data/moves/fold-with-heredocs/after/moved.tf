moved {
  from = terraform_data.web_1
  to   = terraform_data.web["1"]
}

moved {
  from = terraform_data.web_2
  to   = terraform_data.web["2"]
}

moved {
  from = terraform_data.a
  to   = terraform_data.a["left"]
}

moved {
  from = terraform_data.b
  to   = terraform_data.a["far right"]
}
