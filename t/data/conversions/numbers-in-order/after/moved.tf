moved {
  from = terraform_data.node[0]
  to   = terraform_data.node["oak"]
}

moved {
  from = terraform_data.node[1]
  to   = terraform_data.node["ash"]
}

moved {
  from = terraform_data.node[2]
  to   = terraform_data.node["old elm"]
}

moved {
  from = terraform_data.spare[0]
  to   = terraform_data.spare["left"]
}

moved {
  from = terraform_data.spare[1]
  to   = terraform_data.spare["right"]
}
