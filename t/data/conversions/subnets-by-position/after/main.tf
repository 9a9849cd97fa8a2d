variable "zones" {
  type    = list(string)
  default = ["za", "zb", "zc"]
}

variable "block" {
  type    = string
  default = "10.30.0.0/16"
}

variable "gateways" {
  type    = string
  default = "yes"
}

locals {
  # Each zone's netnum in terraform_data.front. Add an entry for a new zone.
  front_netnums = {
    za = 0
    zb = 1
    zc = 2
  }

  # Each zone's netnum in terraform_data.back. Add an entry for a new zone.
  back_netnums = {
    za = 3
    zb = 4
    zc = 5
  }
}

resource "terraform_data" "front" {
  for_each = toset(var.zones)

  triggers_replace = {
    cidr_block        = cidrsubnet(var.block, 8, local.front_netnums[each.key])
    availability_zone = each.key
  }
}

resource "terraform_data" "back" {
  for_each = toset(var.zones)

  triggers_replace = {
    cidr_block        = cidrsubnet(var.block, 8, local.back_netnums[each.key])
    availability_zone = each.key
  }
}

resource "terraform_data" "gateway" {
  for_each = toset(var.gateways == "yes" ? var.zones : [])

  triggers_replace = { subnet_id = terraform_data.front[each.key].id }
}

output "back_ids" {
  value = [for zone in var.zones : terraform_data.back[zone].id]
}
