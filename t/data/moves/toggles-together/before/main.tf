variable "nat" {
  type    = bool
  default = true
}

variable "logs" {
  type    = bool
  default = true
}

resource "terraform_data" "address" { input = "a" }

resource "terraform_data" "gateway" {
  input = terraform_data.address.output

  lifecycle {
    replace_triggered_by = [terraform_data.address.id]
  }
}

resource "terraform_data" "group" {
  count = var.logs ? 1 : 0
}

resource "terraform_data" "stream" {
  count = length(terraform_data.group) > 0 ? 1 : 0

  input = [terraform_data.group[count.index].id, count.index]
}

output "all" {
  value = {
    gateway = try(terraform_data.gateway.id, "none")
    old     = element(concat(terraform_data.group.*.id, [""]), 0)
    stream  = length(terraform_data.stream) > 0 ? terraform_data.stream[0].id : null
    ids     = [for stream in terraform_data.stream : stream.id]
  }
}
