locals {
  nodes = ["oslo", "cairo", "lima", "delhi", "quito"]
  next  = { for i, name in local.nodes : name => local.nodes[(i + 1) % length(local.nodes)] }
}

resource "terraform_data" "node" {
  for_each = toset(local.nodes)

  input = {
    name = each.key
    size = "large"
  }
}

resource "terraform_data" "failover" {
  for_each = toset(local.nodes)

  input = {
    mode       = "async"
    standby_id = terraform_data.node[local.next[each.key]].id
  }
}
