variable "hosts" {
  type    = list(string)
  default = ["www", "shop"]
}

resource "terraform_data" "rule" {
  count = length(var.hosts)

  input = { host = var.hosts[count.index], priority = 100 + count.index }
}
