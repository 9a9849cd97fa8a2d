resource "terraform_data" "permission" {}

# The queues of the shop.
module "queue" {
  source = "./modules/queue"

  prefix = "shop"
  names  = ["jobs", "mail", "jobs"]
  token  = "made-up"
  tags = {
    team = "web"
  }
  size = 3

  depends_on = [terraform_data.permission]
}

resource "terraform_data" "app" {
  input = [module.queue.summary, upper(module.queue.summary), module.queue.ids["jobs"]]

  depends_on = [module.queue]
}

import {
  to = module.queue.random_integer.port
  id = "8443,8000,8999"
}
