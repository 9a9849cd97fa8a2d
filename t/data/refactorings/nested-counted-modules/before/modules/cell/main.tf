variable "name" {
  type = string
}

variable "network_id" {
  type = string
}

locals {
  roles = ["primary", "backup"]
}

resource "terraform_data" "balancer" {
  input = {
    name       = var.name
    network_id = var.network_id
  }
}

resource "terraform_data" "node" {
  count = length(local.roles)

  input = {
    role        = local.roles[count.index]
    balancer_id = terraform_data.balancer.id
  }
}

resource "terraform_data" "log_group" {
  input = {
    retention_days = 30
  }
}
