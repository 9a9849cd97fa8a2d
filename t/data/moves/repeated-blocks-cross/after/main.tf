locals {
  tags = { team = "web" }
}

variable "logs" {
  type    = bool
  default = true
}

module "net" {
  source = "./modules/network"

  logs = var.logs
  tags = local.tags
}

module "apps" {
  source = "./modules/apps"

  logs            = var.logs
  logs_id         = module.net.logs_id
  logs_id_or_null = module.net.logs_id_or_null
  subnet_count    = module.net.subnet_count
  subnet_ids      = module.net.subnet_ids
  tags            = local.tags
}

output "logs" {
  value = module.net.logs_id_or_null
}
