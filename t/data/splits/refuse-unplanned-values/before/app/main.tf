variable "cidr" {
  type    = string
  default = "10.0.0.0/16"
}

variable "size" {
  type    = string
  default = "small"
}

resource "terraform_data" "vpc" {
  count = terraform.workspace == "bare" ? 0 : 1

  input = { cidr = var.cidr, stage = terraform.workspace }
}

resource "terraform_data" "server" {
  input = { vpc = one(terraform_data.vpc[*].id), size = var.size }
}
