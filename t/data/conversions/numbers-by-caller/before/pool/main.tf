variable "prefix" {
  type = string
}

variable "size" {
  type    = number
  default = 2
}

resource "terraform_data" "worker" {
  count = var.size

  input = { name = format("%s-%02d", var.prefix, count.index + 1) }
}

output "ids" {
  value = terraform_data.worker[*].id
}
