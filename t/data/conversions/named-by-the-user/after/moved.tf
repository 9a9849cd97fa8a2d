moved {
  from = terraform_data.client[0]
  to   = terraform_data.client["mail"]
}

moved {
  from = terraform_data.client[1]
  to   = terraform_data.client["pager"]
}

moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["ops-oak"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["ops-ash"]
}

moved {
  from = terraform_data.server[0]
  to   = terraform_data.server["ops-oak"]
}

moved {
  from = terraform_data.server[1]
  to   = terraform_data.server["ops-ash"]
}

moved {
  from = terraform_data.worker[0]
  to   = terraform_data.worker["web"]
}

moved {
  from = terraform_data.worker[1]
  to   = terraform_data.worker["db"]
}

moved {
  from = terraform_data.worker[2]
  to   = terraform_data.worker["jobs"]
}
