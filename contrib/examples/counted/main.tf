locals {
  names = ["web-c", "web-a", "web-b"]
}

resource "terraform_data" "web" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

resource "terraform_data" "disk" {
  count = length(local.names)
  input = { server = terraform_data.web[count.index].id }
}

output "ids" {
  value = terraform_data.web[*].id
}
