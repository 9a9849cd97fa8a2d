variable "zones" {
  type = list(string)
}

resource "terraform_data" "vpc" {
  input = {
    cidr = "10.0.0.0/16"
  }
}

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)

  input = {
    zone   = each.key
    vpc_id = terraform_data.vpc.id
  }
}

output "subnet_ids" {
  value = { for zone, subnet in terraform_data.subnet : zone => subnet.id }
}
