variable "layer" {
  default = "network"
}

data "terraform_remote_state" "below" {
  backend = "local"
  config  = { path = "${path.module}/../${var.layer}/terraform.tfstate" }
}

data "terraform_remote_state" "base" {
  backend = "local"
  config  = { path = "../base/terraform.tfstate" }
}

resource "terraform_data" "subnet" {
  input = {
    name   = "${data.terraform_remote_state.below.outputs["vpc_id"]}-a"
    region = data.terraform_remote_state.base.outputs.region
  }
}

resource "terraform_data" "server" {
  input = { subnet = terraform_data.subnet.id }
}
