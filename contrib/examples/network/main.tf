resource "terraform_data" "vpc" {
  input = { name = "main" }
}

resource "terraform_data" "subnet" {
  for_each = toset(["a", "b"])
  input    = { name = each.key, vpc = terraform_data.vpc.id }
}
