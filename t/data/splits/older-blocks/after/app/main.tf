data "terraform_remote_state" "network" {
  backend = "local"
  config = {
    path = "../network/terraform.tfstate"
  }
}

resource "terraform_data" "server" {
  input = { vpc = data.terraform_remote_state.network.outputs.vpc_id, size = "large" }
}
