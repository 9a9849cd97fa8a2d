variable "env" {
  type = string
}

variable "ports" {
  description = "What is open."
  type        = set(number)
}

locals {
  rules = { for port in var.ports : "tcp-${port}" => port }
}

resource "terraform_data" "this" {
  input = "${var.env}-vpc"
}

# Who may come in.
resource "terraform_data" "firewall" {
  input = { vpc = terraform_data.this.id, rules = local.rules, name = "${var.env}-fw" }
}

output "firewall_id" {
  value = terraform_data.firewall.id
}
