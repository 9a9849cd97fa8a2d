terraform {
  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "~> 3.9"
    }
  }
}

provider "random" {
  alias = "names"
}

variable "stage" {
  description = "Such as prod."
  type        = string
}

variable "zones" {
  type = list(string)
}

variable "has_gateway" {
  type    = bool
  default = false
}

locals {
  # Everything gets these.
  tags  = { stage = var.stage }
  cidrs = [for zone in var.zones : "10.0.${index(var.zones, zone)}.0/24"]
}

resource "terraform_data" "server" {
  count = 2

  input = {
    subnet   = terraform_data.subnet[count.index].id
    gateway  = one(terraform_data.gateway[*].id)
    password = random_password.database["reader"].result
    tags     = local.tags
  }

  depends_on = [random_pet.network, terraform_data.vpc, terraform_data.subnet, terraform_data.gateway, random_password.database]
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

output "vpc_id" {
  value = terraform_data.vpc.id
}
