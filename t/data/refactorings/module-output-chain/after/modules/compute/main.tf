variable "subnet_ids" {
  type = map(string)
}

resource "terraform_data" "nic" {
  for_each = var.subnet_ids

  input = {
    subnet_id = var.subnet_ids[each.key]
  }
}

locals {
  nic_ids = { for zone, nic in terraform_data.nic : zone => nic.id }
}

resource "terraform_data" "server" {
  for_each = var.subnet_ids

  input = {
    size   = "medium"
    nic_id = local.nic_ids[each.key]
  }
}

output "server_ids" {
  value = { for zone, server in terraform_data.server : zone => server.id }
}
