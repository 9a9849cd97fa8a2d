variable "prefix" {
  type = string
}

variable "names" {
  type = set(string)
}

variable "token" {
  type      = string
  sensitive = true
}

variable "tags" {
  type = map(string)
}

variable "size" {
  type = string
}

resource "terraform_data" "this" {
  for_each = var.names

  input = { name = "${var.prefix}-${each.key}", tags = var.tags, size = var.size }
}

resource "random_integer" "port" {
  min = 8000
  max = 8999
}

module "alarm" {
  source = "../alarm"

  text  = templatefile("${path.module}/alarm.tftpl", { prefix = var.prefix })
  token = var.token
  path  = "${path.module}/out"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.this
}

output "summary" {
  value = "${length(terraform_data.this)} queues"
}

output "ids" {
  value = { for name, queue in terraform_data.this : name => queue.id }
}
