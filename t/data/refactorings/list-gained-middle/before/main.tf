locals {
  servers = ["proxy", "auth", "store", "index", "batch"]
}

resource "terraform_data" "server" {
  count = length(local.servers)

  input = {
    name = local.servers[count.index]
    size = "medium"
  }

  triggers_replace = local.servers[count.index]
}

resource "terraform_data" "volume" {
  count = length(local.servers)

  input = {
    size_gb   = 200
    server_id = terraform_data.server[count.index].id
  }

  triggers_replace = terraform_data.server[count.index].id
}

resource "terraform_data" "record" {
  count = length(local.servers)

  input = {
    name      = "${local.servers[count.index]}.example.com"
    server_id = terraform_data.server[count.index].id
  }
}

resource "terraform_data" "backup" {
  count = length(local.servers)

  input = {
    schedule  = "daily"
    volume_id = terraform_data.volume[count.index].id
  }
}
