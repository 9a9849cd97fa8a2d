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
  for_each = toset(local.roles)

  input = {
    role        = each.key
    balancer_id = terraform_data.balancer.id
  }
}

resource "terraform_data" "log_group" {
  input = {
    retention_days = 30
  }
}
