moved {
  from = random_password.consumer
  to   = module.queue.random_password.consumer
}

moved {
  from = terraform_data.policy
  to   = module.queue.terraform_data.policy
}

moved {
  from = terraform_data.queue
  to   = module.queue.terraform_data.queue
}
