locals {
  zones = split(",", "za,zb,za")
  names = split(",", "oak,ash")
}

variable "password" {
  default   = "made-up"
  sensitive = true
}

resource "terraform_data" "relay" {
  count = length(local.zones)

  triggers_replace = local.zones[count.index]
}

resource "terraform_data" "server" {
  count = var.password == "" ? 0 : length(local.names)

  triggers_replace = [for each in ["a", "b"] : "${each}-${local.names[count.index]}"]
}
