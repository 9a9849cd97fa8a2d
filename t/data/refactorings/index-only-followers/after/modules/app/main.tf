variable "services" {
  type = list(string)
}

resource "terraform_data" "server" {
  for_each = toset(var.services)

  input = {
    size = "small"
    tags = { Name = each.key }
  }
}

resource "terraform_data" "public_ip" {
  for_each = toset(var.services)

  input = {
    domain = "vpc"
  }
}

resource "terraform_data" "deploy_key" {
  for_each = toset(var.services)

  input = {
    algorithm = "ed25519"
  }
}
