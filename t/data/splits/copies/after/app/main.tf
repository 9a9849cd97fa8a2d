terraform {
  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "~> 3.9"
    }
  }
}

provider "random" {
  alias = "names"
}

variable "stage" {
  description = "Such as prod."
  type        = string
}

locals {
  # Everything gets these.
  tags = { stage = var.stage }
}

data "terraform_remote_state" "network" {
  backend = "local"
  config = {
    path = "../network/terraform.tfstate"
  }
}

resource "terraform_data" "server" {
  count = 2

  input = {
    subnet   = data.terraform_remote_state.network.outputs.subnet_ids[count.index]
    gateway  = try(data.terraform_remote_state.network.outputs.gateway_id, null)
    password = sensitive(data.terraform_remote_state.network.outputs.database_passwords["reader"])
    tags     = local.tags
  }

  depends_on = [data.terraform_remote_state.network]
}

output "vpc_id" {
  value = data.terraform_remote_state.network.outputs.vpc_id
}
