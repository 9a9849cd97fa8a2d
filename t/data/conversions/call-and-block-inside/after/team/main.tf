variable "members" {
  type = list(string)
}

resource "terraform_data" "seat" {
  for_each = toset(var.members)

  triggers_replace = each.key
}

resource "terraform_data" "room" {
  for_each = toset(local.rooms)

  triggers_replace = each.key
}

locals {
  rooms = ["chat", "alerts"]
}
