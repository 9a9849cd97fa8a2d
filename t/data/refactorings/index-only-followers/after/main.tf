locals {
  services = ["search", "api", "login", "cart"]
}

module "app" {
  source = "./modules/app"

  services = local.services
}

module "monitoring" {
  source = "./modules/monitoring"

  services = local.services
}
