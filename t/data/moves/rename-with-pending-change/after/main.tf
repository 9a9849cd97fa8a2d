variable "names" {
  type    = list(string)
  default = ["oak"]
}

resource "terraform_data" "app" {
  for_each = toset(var.names)

  input = each.key
}
