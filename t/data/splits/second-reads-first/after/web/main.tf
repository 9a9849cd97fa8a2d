variable "size" {
  type = string
}

variable "core_size" {
  type = string
}

data "terraform_remote_state" "core" {
  backend = "local"
  config = {
    path = "../core/terraform.tfstate"
  }
}

resource "terraform_data" "cache" {
  input = { size = var.size }
}

resource "terraform_data" "server" {
  input = { vpc = data.terraform_remote_state.core.outputs.vpc_id, size = var.core_size, script = filemd5("${path.root}/../core/boot.sh") }
}
