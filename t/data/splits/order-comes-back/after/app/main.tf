data "terraform_remote_state" "data" {
  backend = "local"
  config = {
    path = "../data/terraform.tfstate"
  }
}

resource "terraform_data" "server" {
  depends_on = [data.terraform_remote_state.data, terraform_data.database]
}

resource "terraform_data" "database" {}
