locals {
  servers  = ["web", "db", "cache"]
  networks = ["c", "a", "b"]
  links = {
    for pair in setproduct(local.servers, local.networks) :
    "${pair[0]}-${pair[1]}" => { server = pair[0], network = pair[1] }
  }
}

resource "terraform_data" "server" {
  for_each = toset(local.servers)

  input = {
    size = "small"
    tags = { Name = each.key }
  }
}

resource "terraform_data" "network" {
  for_each = toset(local.networks)

  input = {
    name = "net-${each.key}"
  }
}

resource "terraform_data" "port" {
  for_each = local.links

  input = {
    mtu        = 1500
    server_id  = terraform_data.server[each.value.server].id
    network_id = terraform_data.network[each.value.network].id
  }
}

resource "terraform_data" "address" {
  for_each = terraform_data.port

  input = {
    family  = "ipv4"
    port_id = each.value.id
  }
}
