moved {
  from = local_file.key
  to   = module.keys.local_file.key
}

moved {
  from = terraform_data.reader
  to   = module.keys.terraform_data.reader
}
