locals {
  sites = ["paris", "austin", "tokyo", "berlin", "nairobi"]
  next  = { for i, name in local.sites : name => local.sites[(i + 1) % length(local.sites)] }
}

resource "terraform_data" "router" {
  for_each = toset(local.sites)

  input = {
    model = "edge"
    tags  = { Name = each.key }
  }
}

resource "terraform_data" "tunnel" {
  for_each = toset(local.sites)

  input = {
    protocol  = "ipsec"
    source_id = terraform_data.router[each.key].id
    peer_id   = terraform_data.router[local.next[each.key]].id
  }
}

resource "terraform_data" "route" {
  for_each = toset(local.sites)

  input = {
    metric           = 10
    router_id        = terraform_data.router[each.key].id
    onward_tunnel_id = terraform_data.tunnel[local.next[each.key]].id
  }
}
