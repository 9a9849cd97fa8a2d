variable "names" {
  type    = list(string)
  default = ["elm", "ash", "oak"]
}

resource "terraform_data" "server" {
  count = length(var.names)

  triggers_replace = upper(var.names[count.index])
}
