variable "zones" {
  type    = list(string)
  default = ["zb", "za", "zc"]
}

variable "controllers" {
  default = 2
}

locals {
  # The order in which terraform_data.controller picks them by index.
  zone_order = [
    "zb",
    "za",
    "zc",
  ]
}

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)

  triggers_replace = each.key
}

resource "terraform_data" "controller" {
  count = var.controllers

  triggers_replace = terraform_data.subnet[element(local.zone_order, count.index + 1)].id
}
