variable "names" {
  type    = list(string)
  default = ["oak", "elm"]
}

resource "terraform_data" "server" {
  count = length(var.names)

  triggers_replace = upper(var.names[count.index])
}
