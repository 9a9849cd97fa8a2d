locals {
  # Each peer's zone. Add an entry for a new peer.
  peers = {
    ring-1 = "za"
    ring-2 = "zb"
    ring-3 = "zc"
    ring-4 = "za"
  }
}

resource "terraform_data" "peer" {
  for_each = local.peers

  input            = { name = each.key }
  triggers_replace = { zone = each.value }
}

resource "terraform_data" "store" {
  for_each = local.peers

  triggers_replace = { peer = terraform_data.peer[each.key].id, size = 200 }
}
