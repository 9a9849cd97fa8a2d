variable "services" {
  type = list(string)
}

resource "terraform_data" "probe_token" {
  count = length(var.services)

  input = {
    length = 32
  }
}
