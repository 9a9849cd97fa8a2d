variable "layer" {
  default = "network"
}

data "terraform_remote_state" "below" {
  backend = "local"
  config  = { path = "${path.module}/../${var.layer}/terraform.tfstate" }
}

resource "terraform_data" "server" {
  input = { subnet = data.terraform_remote_state.below.outputs.subnet_id }
}
