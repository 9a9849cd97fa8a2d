variable "prefix" {
  type = string
}

variable "workers" {
  type        = map(number)
  description = "Each worker's number. Add an entry for a new worker."
  default = {
    jobs-01 = 1
    jobs-02 = 2
  }
}

resource "terraform_data" "worker" {
  for_each = var.workers

  input = { name = format("%s-%02d", var.prefix, each.value) }
}

output "ids" {
  value = values(terraform_data.worker)[*].id
}
