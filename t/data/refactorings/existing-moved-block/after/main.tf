locals {
  sites = ["shop", "blog", "docs", "admin"]
}

resource "terraform_data" "server" {
  for_each = toset(local.sites)

  input = {
    name = each.key
    size = "small"
  }
}

resource "terraform_data" "disk" {
  for_each = toset(local.sites)

  input = {
    size_gb   = 40
    server_id = terraform_data.server[each.key].id
  }
}

module "dns" {
  source = "./modules/dns"

  server_ids = { for name, server in terraform_data.server : name => server.id }
}

moved {
  from = terraform_data.vm
  to   = terraform_data.server
}

moved {
  from = module.names
  to   = module.dns
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["blog"]
}
