variable "services" {
  type = list(string)
}

resource "terraform_data" "probe_token" {
  for_each = toset(var.services)

  input = {
    length = 32
  }
}
