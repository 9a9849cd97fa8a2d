locals {
  zones = ["a", "b"]
  tags  = { team = "web" }
}

variable "logs" {
  type    = bool
  default = true
}

resource "terraform_data" "vpc" {
  input = local.tags
}

resource "terraform_data" "subnet" {
  count = length(local.zones)

  input = { zone = local.zones[count.index], vpc = terraform_data.vpc.id }
}

resource "terraform_data" "logs" {
  count = var.logs ? 1 : 0

  input = terraform_data.vpc.id
}

resource "terraform_data" "server" {
  count = 2

  input = {
    subnet = terraform_data.subnet[count.index].id
    all    = terraform_data.subnet[*].id
    number = length(terraform_data.subnet)
    logs   = try(terraform_data.logs[0].id, "none")
    sink   = var.logs ? terraform_data.logs[0].id : null
    tags   = merge(local.tags, { role = "server" })
  }
}

output "logs" {
  value = one(terraform_data.logs[*].id)
}
