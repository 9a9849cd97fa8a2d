moved {
  from = module.queue.random_integer.port
  to   = random_integer.port
}

moved {
  from = module.queue.terraform_data.this
  to   = terraform_data.this
}

moved {
  from = module.queue.module.alarm
  to   = module.alarm
}
