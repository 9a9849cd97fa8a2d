resource "terraform_data" "vpc" {
  count = terraform.workspace == "bare" ? 0 : 1

  input = { cidr = var.cidr, stage = terraform.workspace }
}
