resource "terraform_data" "vpc" {
  input = { name = "core" }
}

resource "terraform_data" "server" {
  input = { vpc = terraform_data.vpc.id }
}
