variable "env" {
  type = string
}

variable "cidr" {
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

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)

  triggers_replace = { zone = each.key, cidr = cidrsubnet(var.cidr, 8, var.zone_netnums[each.key]) }
}

resource "terraform_data" "server" {
  for_each = toset(var.servers)

  input            = { name = "${var.env}-${each.key}" }
  triggers_replace = { subnet_id = terraform_data.subnet[var.server_zones[each.key]].id }
}

resource "terraform_data" "volume" {
  for_each = toset(var.servers)

  triggers_replace = terraform_data.server[each.key].id
}

output "server_ids" {
  value = [for server in var.servers : terraform_data.server[server].id]
}
