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
  for_each = toset(nonsensitive(var.password != "") ? local.names : [])

  triggers_replace = [for item in ["a", "b"] : "${item}-${each.key}"]
}
