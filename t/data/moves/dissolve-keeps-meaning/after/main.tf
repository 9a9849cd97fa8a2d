resource "terraform_data" "permission" {}

# The queues of the shop.

locals {
  queue_prefix = "shop"
  queue_tags = tomap({
    team = "web"
  })
  queue_summary = "${length(terraform_data.this)} queues"
  queue_ids     = { for name, queue in terraform_data.this : name => queue.id }
}

resource "terraform_data" "this" {
  for_each = toset(["jobs", "mail", "jobs"])

  input = { name = "${local.queue_prefix}-${each.key}", tags = local.queue_tags, size = tostring(3) }

  depends_on = [terraform_data.permission]
}

resource "random_integer" "port" {
  min = 8000
  max = 8999

  depends_on = [terraform_data.permission]
}

module "alarm" {
  source = "./modules/alarm"

  text  = templatefile("${path.module}/alarm.tftpl", { prefix = local.queue_prefix })
  token = sensitive("made-up")
  path  = "modules/queue/out"

  depends_on = [terraform_data.permission]
}

moved {
  from = module.queue.terraform_data.queue
  to   = module.queue.terraform_data.this
}

resource "terraform_data" "app" {
  input = [local.queue_summary, upper(local.queue_summary), local.queue_ids["jobs"]]

  depends_on = [terraform_data.this, random_integer.port, module.alarm]
}

import {
  to = random_integer.port
  id = "8443,8000,8999"
}
