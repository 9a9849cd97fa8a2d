locals {
  servers = ["gamma", "alpha", "omega", "delta", "beta"]
}

resource "terraform_data" "server" {
  for_each = toset(local.servers)

  input = {
    name = each.key
    size = "small"
  }
}

resource "terraform_data" "volume" {
  for_each = toset(local.servers)

  input = {
    size_gb   = 80
    server_id = terraform_data.server[each.key].id
  }
}

resource "terraform_data" "snapshot" {
  for_each = toset(local.servers)

  input = {
    keep      = 7
    volume_id = terraform_data.volume[each.key].id
  }
}

resource "terraform_data" "public_ip" {
  for_each = toset(local.servers)

  input = {
    domain    = "vpc"
    server_id = terraform_data.server[each.key].id
  }
}
