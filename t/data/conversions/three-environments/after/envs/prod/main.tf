variable "env" {
  type = string
}

variable "zones" {
  type = list(string)
}

variable "zone_netnums" {
  type        = map(number)
  description = "Each zone's netnum. Add an entry for a new zone."
}

variable "servers" {
  type = list(string)
}

variable "server_zones" {
  type        = map(string)
  description = "Each server's zone. Add an entry for a new server."
}

module "site" {
  source = "../../modules/site"

  env          = var.env
  cidr         = "10.20.0.0/16"
  zones        = var.zones
  zone_netnums = var.zone_netnums
  servers      = var.servers
  server_zones = var.server_zones
}

output "server_ids" {
  value = module.site.server_ids
}
