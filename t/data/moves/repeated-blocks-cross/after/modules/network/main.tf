locals {
  zones = ["a", "b"]
}

resource "terraform_data" "vpc" {
  input = var.tags
}

resource "terraform_data" "subnet" {
  count = length(local.zones)

  input = { zone = local.zones[count.index], vpc = terraform_data.vpc.id }
}

resource "terraform_data" "logs" {
  count = var.logs ? 1 : 0

  input = terraform_data.vpc.id
}
