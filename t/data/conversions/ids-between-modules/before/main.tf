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
  count = length(local.zones)

  triggers_replace = module.network.subnet_ids[count.index]
}

resource "terraform_data" "route" {
  count = length(local.zones)

  triggers_replace = element(terraform_data.table[*].id, var.shared ? 0 : count.index)
}

resource "terraform_data" "key" {
  count = 2
}

resource "terraform_data" "server" {
  count = length(local.servers)

  triggers_replace = [local.servers[count.index], element(terraform_data.key[*].id, count.index)]
}
