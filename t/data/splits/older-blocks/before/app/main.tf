resource "terraform_data" "old" {
  input = { name = "core" }
}

resource "terraform_data" "server" {
  input = { vpc = terraform_data.old.id, size = "small" }
}
