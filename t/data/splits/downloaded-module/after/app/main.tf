data "terraform_remote_state" "network" {
  backend = "local"
  config = {
    path = "../network/terraform.tfstate"
  }
}

resource "terraform_data" "own" {
  input = data.terraform_remote_state.network.outputs.names_id
}
