locals {
  zones   = ["zb", "za", "zc"]
  servers = ["web", "api"]
}

variable "shared" {
  default = false
}

module "network" {
  source = "./network"

  zones = local.zones
}

resource "terraform_data" "table" {
  for_each = toset(local.zones)

  triggers_replace = zipmap(local.zones, module.network.subnet_ids)[each.key]
}

resource "terraform_data" "route" {
  for_each = toset(local.zones)

  triggers_replace = terraform_data.table[var.shared ? local.zones[0] : each.key].id
}

resource "terraform_data" "key" {
  count = 2
}

locals {
  # Each server's number. Add an entry for a new server.
  server_numbers = {
    web = 0
    api = 1
  }
}

resource "terraform_data" "server" {
  for_each = toset(local.servers)

  triggers_replace = [each.key, element(terraform_data.key[*].id, local.server_numbers[each.key])]
}
