moved {
  from = terraform_data.group[0]
  to   = terraform_data.group["readers"]
}

moved {
  from = terraform_data.group[1]
  to   = terraform_data.group["writers"]
}

moved {
  from = terraform_data.group[2]
  to   = terraform_data.group["admins"]
}

moved {
  from = terraform_data.listener[0]
  to   = terraform_data.listener["8080"]
}

moved {
  from = terraform_data.listener[1]
  to   = terraform_data.listener["443"]
}

moved {
  from = terraform_data.listener[2]
  to   = terraform_data.listener["9000"]
}

moved {
  from = terraform_data.route[0]
  to   = terraform_data.route["api"]
}

moved {
  from = terraform_data.route[1]
  to   = terraform_data.route["docs"]
}

moved {
  from = terraform_data.route[2]
  to   = terraform_data.route["shop"]
}
