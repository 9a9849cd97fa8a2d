variable "size" {
  type    = string
  default = "small"
}

data "terraform_remote_state" "network" {
  backend   = "local"
  workspace = terraform.workspace
  config = {
    path          = "../network/terraform.tfstate"
    workspace_dir = "../network/terraform.tfstate.d"
  }
}

resource "terraform_data" "server" {
  input = { vpc = try(data.terraform_remote_state.network.outputs.vpc_id, null), size = var.size }
}
