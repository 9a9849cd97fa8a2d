locals {
  # Each node's zone and port. Add an entry for a new node.
  nodes = [
    { name = "oak", zone = "za", port = 8000 },
    { name = "ash", zone = "zb", port = 8001 },
    { name = "old elm", zone = "za", port = 8002 },
  ]
}

resource "terraform_data" "node" {
  for_each = { for node in local.nodes : node.name => node }

  triggers_replace = { zone = each.value.zone, port = each.value.port }
}

locals {
  # Each spare's name. Add an entry for a new spare.
  spare_keys = [
    "left",
    "right",
  ]
}

resource "terraform_data" "spare" {
  for_each = toset(local.spare_keys) # one for each rack
}

resource "terraform_data" "first" {
  input = terraform_data.spare["right"].id

  lifecycle {
    replace_triggered_by = [terraform_data.node["oak"]]
  }
}

output "ids" {
  value = [for node in local.nodes : terraform_data.node[node.name].id]
}

output "quorum" {
  value = floor(length(local.nodes) / 2) + 1
}
