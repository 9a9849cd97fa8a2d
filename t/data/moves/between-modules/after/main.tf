variable "env" {
  type    = string
  default = "prod"
}

module "network" {
  source = "./modules/network"

  env = var.env
}

module "app" {
  source = "./modules/app"

  env        = var.env
  network_id = module.network.id
}

output "firewall" {
  value = module.app.firewall_id
}
