locals {
  sites = ["paris", "austin", "tokyo", "berlin", "nairobi"]
}

resource "terraform_data" "router" {
  count = length(local.sites)

  input = {
    model = "edge"
    tags  = { Name = local.sites[count.index] }
  }
}

resource "terraform_data" "tunnel" {
  count = length(local.sites)

  input = {
    protocol  = "ipsec"
    source_id = terraform_data.router[count.index].id
    peer_id   = terraform_data.router[(count.index + 1) % length(local.sites)].id
  }
}

resource "terraform_data" "route" {
  count = length(local.sites)

  input = {
    metric           = 10
    router_id        = terraform_data.router[count.index].id
    onward_tunnel_id = terraform_data.tunnel[(count.index + 1) % length(local.sites)].id
  }
}
