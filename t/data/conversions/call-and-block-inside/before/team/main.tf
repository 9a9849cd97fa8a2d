variable "members" {
  type = list(string)
}

resource "terraform_data" "seat" {
  count = length(var.members)

  triggers_replace = var.members[count.index]
}

resource "terraform_data" "room" {
  count = length(local.rooms)

  triggers_replace = local.rooms[count.index]
}

locals {
  rooms = ["chat", "alerts"]
}
