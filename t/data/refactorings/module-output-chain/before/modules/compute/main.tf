variable "subnet_ids" {
  type = list(string)
}

resource "terraform_data" "nic" {
  count = length(var.subnet_ids)

  input = {
    subnet_id = var.subnet_ids[count.index]
  }
}

locals {
  nic_ids = terraform_data.nic[*].id
}

resource "terraform_data" "server" {
  count = length(var.subnet_ids)

  input = {
    size   = "medium"
    nic_id = local.nic_ids[count.index]
  }
}

output "server_ids" {
  value = terraform_data.server[*].id
}
