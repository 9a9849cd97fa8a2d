locals {
  sites = ["shop", "blog", "docs", "admin"]
}

resource "terraform_data" "vm" {
  count = length(local.sites)

  input = {
    name = local.sites[count.index]
    size = "small"
  }
}

resource "terraform_data" "disk" {
  count = length(local.sites)

  input = {
    size_gb   = 40
    server_id = terraform_data.vm[count.index].id
  }
}

module "names" {
  source = "./modules/dns"

  server_ids = terraform_data.vm[*].id
}
