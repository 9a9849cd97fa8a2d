terraform {
  required_version = ">= 1.5"

  required_providers {
    local = {
      source = "hashicorp/local"
    }
  }
}

data "local_file" "motd" {
  filename = "motd.txt"
}

resource "terraform_data" "permission" {
  input = { name = "deploy" }
}

module "db" {
  source = "./modules/db"

  motd_content = data.local_file.motd.content
  permission   = terraform_data.permission
}

resource "terraform_data" "app" {
  input = { banner = data.local_file.motd.content }

  depends_on = [module.db]
}
