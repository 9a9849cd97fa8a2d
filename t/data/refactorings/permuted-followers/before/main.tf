locals {
  servers      = ["gamma", "alpha", "omega", "delta", "beta"]
  volume_order = ["delta", "gamma", "omega", "beta", "alpha"]
  ip_order     = reverse(local.servers)
}

resource "terraform_data" "server" {
  count = length(local.servers)

  input = {
    name = local.servers[count.index]
    size = "small"
  }
}

resource "terraform_data" "volume" {
  count = length(local.volume_order)

  input = {
    size_gb   = 80
    server_id = terraform_data.server[index(local.servers, local.volume_order[count.index])].id
  }
}

resource "terraform_data" "snapshot" {
  count = length(local.volume_order)

  input = {
    keep      = 7
    volume_id = terraform_data.volume[count.index].id
  }
}

resource "terraform_data" "public_ip" {
  count = length(local.ip_order)

  input = {
    domain    = "vpc"
    server_id = terraform_data.server[index(local.servers, local.ip_order[count.index])].id
  }
}
