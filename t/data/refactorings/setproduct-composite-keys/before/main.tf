locals {
  servers  = ["web", "db", "cache"]
  networks = ["c", "a", "b"]
  links    = setproduct(range(length(local.servers)), range(length(local.networks)))
}

resource "terraform_data" "server" {
  count = length(local.servers)

  input = {
    size = "small"
    tags = { Name = local.servers[count.index] }
  }
}

resource "terraform_data" "network" {
  count = length(local.networks)

  input = {
    name = "net-${local.networks[count.index]}"
  }
}

resource "terraform_data" "port" {
  count = length(local.links)

  input = {
    mtu        = 1500
    server_id  = terraform_data.server[local.links[count.index][0]].id
    network_id = terraform_data.network[local.links[count.index][1]].id
  }
}

resource "terraform_data" "address" {
  count = length(local.links)

  input = {
    family  = "ipv4"
    port_id = terraform_data.port[count.index].id
  }
}
