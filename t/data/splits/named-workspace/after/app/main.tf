data "terraform_remote_state" "network" {
  backend   = "local"
  workspace = "prod"
  config = {
    path          = "../network/terraform.tfstate"
    workspace_dir = "../network/terraform.tfstate.d"
  }
}

resource "terraform_data" "server" {
  input = { vpc = data.terraform_remote_state.network.outputs.vpc_id }
}
