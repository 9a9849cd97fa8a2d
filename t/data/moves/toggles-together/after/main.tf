variable "nat" {
  type    = bool
  default = true
}

resource "terraform_data" "address" {
  count = var.nat ? 1 : 0

  input = "a"
}

resource "terraform_data" "gateway" {
  count = var.nat ? 1 : 0

  input = terraform_data.address[0].output

  lifecycle {
    replace_triggered_by = [terraform_data.address[0].id]
  }
}

resource "terraform_data" "group" {}

resource "terraform_data" "log" {
  input = [terraform_data.group.id, 0]
}

output "all" {
  value = {
    gateway = try(terraform_data.gateway[0].id, "none")
    old     = terraform_data.group.id
    stream  = terraform_data.log.id
    ids     = [for stream in [terraform_data.log] : stream.id]
  }
}
