variable "zones" {
  type    = list(string)
  default = ["zb", "za", "zc"]
}

variable "controllers" {
  default = 2
}

resource "terraform_data" "subnet" {
  count = length(var.zones)

  triggers_replace = var.zones[count.index]
}

resource "terraform_data" "controller" {
  count = var.controllers

  triggers_replace = element(terraform_data.subnet[*].id, count.index + 1)
}
