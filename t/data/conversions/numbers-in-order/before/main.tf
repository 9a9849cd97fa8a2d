# How many nodes there are.
variable "nodes" {
  type = number

  validation {
    condition     = var.nodes > 0
    error_message = "There must be a node."
  }
}

variable "zones" {
  type    = list(string)
  default = ["za", "zb"]
}

locals {
  spares = 2
}

resource "terraform_data" "node" {
  count = var.nodes

  triggers_replace = { zone = element(var.zones, count.index), port = 8000 + count.index }
}

resource "terraform_data" "spare" {
  count = local.spares # one for each rack
}

resource "terraform_data" "first" {
  input = terraform_data.spare[1].id

  lifecycle {
    replace_triggered_by = [terraform_data.node[0]]
  }
}

output "ids" {
  value = terraform_data.node[*].id
}

output "quorum" {
  value = floor(var.nodes / 2) + 1
}
