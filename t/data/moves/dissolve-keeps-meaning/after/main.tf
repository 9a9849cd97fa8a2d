resource "terraform_data" "permission" {}

# The queues of the shop.

locals {
  prefix = "shop"
  tags = tomap({
    team = "web"
  })
  summary = "${length(terraform_data.this)} queues"
  ids     = { for name, queue in terraform_data.this : name => queue.id }
}

resource "terraform_data" "this" {
  for_each = toset(["jobs", "mail", "jobs"])

  input = { name = "${local.prefix}-${each.key}", tags = local.tags, size = tostring(3) }

  depends_on = [terraform_data.permission]
}

resource "random_integer" "port" {
  min = 8000
  max = 8999

  depends_on = [terraform_data.permission]
}

module "alarm" {
  source = "./modules/alarm"

  text  = templatefile("${path.module}/alarm.tftpl", { prefix = local.prefix })
  token = sensitive("made-up")
  path  = "modules/queue/out"

  depends_on = [terraform_data.permission]
}

moved {
  from = module.queue.terraform_data.queue
  to   = module.queue.terraform_data.this
}

resource "terraform_data" "app" {
  input = [local.summary, upper(local.summary), local.ids["jobs"]]

  depends_on = [terraform_data.this, random_integer.port, module.alarm]
}

import {
  to = random_integer.port
  id = "8443,8000,8999"
}
