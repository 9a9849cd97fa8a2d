variable "size" {
  type = string
}

resource "terraform_data" "cache" {
  input = { size = var.size }
}
