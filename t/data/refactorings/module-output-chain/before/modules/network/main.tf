variable "zones" {
  type = list(string)
}

resource "terraform_data" "vpc" {
  input = {
    cidr = "10.0.0.0/16"
  }
}

resource "terraform_data" "subnet" {
  count = length(var.zones)

  input = {
    zone   = var.zones[count.index]
    vpc_id = terraform_data.vpc.id
  }
}

output "subnet_ids" {
  value = terraform_data.subnet[*].id
}
