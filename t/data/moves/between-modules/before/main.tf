variable "env" {
  type    = string
  default = "prod"
}

module "network" {
  source = "./modules/network"

  env   = var.env
  ports = [443, 80]
}

module "app" {
  source = "./modules/app"

  firewall_id = module.network.firewall_id
}

output "firewall" {
  value = module.network.firewall_id
}
