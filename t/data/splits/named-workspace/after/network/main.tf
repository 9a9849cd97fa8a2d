resource "terraform_data" "vpc" {
  input = { name = "core" }
}
