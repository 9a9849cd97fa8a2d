locals {
  # Each node's hostnum. Add an entry for a new node.
  nodes = {
    alder = 10
    birch = 11
    cedar = 12
    hazel = 13
  }
}

resource "terraform_data" "node" {
  for_each = local.nodes

  triggers_replace = cidrhost("192.0.2.0/24", each.value)
}
