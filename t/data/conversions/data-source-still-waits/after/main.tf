variable "names" {
  type    = list(string)
  default = ["ash", "birch", "cedar"]
}

variable "image" {
  type    = string
  default = "v1"
}

resource "terraform_data" "node" {
  for_each = toset(var.names)

  triggers_replace = "${each.key}.example.test"
  input            = var.image
}

locals {
  node_triggers_replaces = [for name in var.names : terraform_data.node[name].triggers_replace]
}

data "terraform_remote_state" "registry" {
  backend  = "local"
  config   = { path = "registry.json" }
  defaults = { hosts = [for name in var.names : terraform_data.node[name].triggers_replace] }
}

resource "terraform_data" "balancer" {
  input = local.node_triggers_replaces
}

output "hosts" {
  value = local.node_triggers_replaces
}

output "hosts_line" {
  value = join(" ", local.node_triggers_replaces)
}
