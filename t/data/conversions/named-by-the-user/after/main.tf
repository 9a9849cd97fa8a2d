variable "sizes" {
  type    = list(string)
  default = ["small", "large", "small"]
}

variable "tokens" {
  type      = list(string)
  default   = ["made-up-1", "made-up-2"]
  sensitive = true
}

variable "team" {
  default = "ops"
}

variable "names" {
  type    = list(string)
  default = ["oak", "ash"]
}

locals {
  # Each worker's name. Add an entry for a new worker.
  workers = [
    "web",
    "db",
    "jobs",
  ]
}

resource "terraform_data" "worker" {
  for_each = toset(local.workers)

  triggers_replace = { size = zipmap(local.workers, var.sizes)[each.key] }
}

locals {
  # Each client's name. Add an entry for a new client.
  clients = [
    "mail",
    "pager",
  ]
}

resource "terraform_data" "client" {
  for_each = toset(local.clients)

  triggers_replace = zipmap(local.clients, var.tokens)[each.key]
}

resource "terraform_data" "server" {
  for_each = { for name in var.names : "${var.team}-${name}" => name }

  input = { name = each.key, tree = each.value }
}

resource "terraform_data" "disk" {
  for_each = { for name in var.names : "${var.team}-${name}" => name if length(terraform_data.server) > 0 }

  triggers_replace = upper(each.value)
}

output "servers" {
  value = [for name in var.names : terraform_data.server["${var.team}-${name}"].id]
}
