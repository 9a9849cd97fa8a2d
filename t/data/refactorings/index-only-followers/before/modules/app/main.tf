variable "services" {
  type = list(string)
}

resource "terraform_data" "server" {
  count = length(var.services)

  input = {
    size = "small"
    tags = { Name = var.services[count.index] }
  }
}

resource "terraform_data" "public_ip" {
  count = length(var.services)

  input = {
    domain = "vpc"
  }
}

resource "terraform_data" "deploy_key" {
  count = length(var.services)

  input = {
    algorithm = "ed25519"
  }
}
