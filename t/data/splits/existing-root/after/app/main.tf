data "terraform_remote_state" "network" {
  backend = "local"
  config  = { path = "../infra/network/terraform.tfstate" }
}

resource "terraform_data" "server" {
  input = {
    vpc    = data.terraform_remote_state.network.outputs.vpc_id
    subnet = data.terraform_remote_state.network.outputs.subnets_ids["a"]
  }
}
