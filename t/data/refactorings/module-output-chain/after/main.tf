locals {
  zones      = ["west", "east", "north", "central"]
  subnet_ids = module.network.subnet_ids
  placement  = { subnets = local.subnet_ids }
  server_ids = module.compute.server_ids
  volume_ids = module.storage.volume_ids
}

module "network" {
  source = "./modules/network"

  zones = local.zones
}

module "compute" {
  source = "./modules/compute"

  subnet_ids = local.placement.subnets
}

module "storage" {
  source = "./modules/storage"

  server_ids = local.server_ids
}

resource "terraform_data" "snapshot" {
  for_each = toset(local.zones)

  input = {
    schedule  = "daily"
    volume_id = local.volume_ids[each.key]
  }
}
