locals {
  # Everything gets these.
  tags  = { stage = var.stage }
  cidrs = [for zone in var.zones : "10.0.${index(var.zones, zone)}.0/24"]
}

resource "random_pet" "network" {
  provider = random.names
}

resource "terraform_data" "vpc" {
  input = { name = random_pet.network.id, tags = local.tags, rules = file("${path.module}/rules.txt") }
}

resource "terraform_data" "subnet" {
  count = length(var.zones)

  input = { vpc = terraform_data.vpc.id, cidr = local.cidrs[count.index] }
}

resource "terraform_data" "gateway" {
  count = var.has_gateway ? 1 : 0
}

resource "random_password" "database" {
  for_each = toset(["reader", "writer"])

  length = 20
}
