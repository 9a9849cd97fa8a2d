locals {
  nodes = ["oslo", "cairo", "lima", "delhi", "quito"]
}

resource "terraform_data" "node" {
  count = length(local.nodes)

  input = {
    name = local.nodes[count.index]
    size = "large"
  }
}

resource "terraform_data" "failover" {
  count = length(local.nodes)

  input = {
    mode       = "async"
    standby_id = terraform_data.node[(count.index + 1) % length(local.nodes)].id
  }
}
