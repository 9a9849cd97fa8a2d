variable "sizes" {
  type    = list(string)
  default = ["small", "large", "small"]
}

variable "tokens" {
  type      = list(string)
  default   = ["made-up-1", "made-up-2"]
  sensitive = true
}

variable "team" {
  default = "ops"
}

variable "names" {
  type    = list(string)
  default = ["oak", "ash"]
}

resource "terraform_data" "worker" {
  count = length(var.sizes)

  triggers_replace = { size = var.sizes[count.index] }
}

resource "terraform_data" "client" {
  count = length(var.tokens)

  triggers_replace = var.tokens[count.index]
}

resource "terraform_data" "server" {
  count = length(var.names)

  input = { name = "${var.team}-${var.names[count.index]}", tree = var.names[count.index] }
}

resource "terraform_data" "disk" {
  count = length(terraform_data.server)

  triggers_replace = upper(var.names[count.index])
}

output "servers" {
  value = terraform_data.server[*].id
}
