data "terraform_remote_state" "base" {
  backend = "local"
  config  = { path = "../base/terraform.tfstate" }
}

resource "terraform_data" "vpc" {
  input = { region = data.terraform_remote_state.base.outputs.region }
}

resource "terraform_data" "subnet" {
  input = {
    name   = "${terraform_data.vpc.id}-a"
    region = data.terraform_remote_state.base.outputs.region
  }
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

output "subnet_id" {
  value = terraform_data.subnet.id
}
