resource "terraform_data" "server" {
  input = { firewall = terraform_data.firewall.id }
}

locals {
  rules = { for port in toset([443, 80]) : "tcp-${port}" => port }
}

# Who may come in.
resource "terraform_data" "firewall" {
  input = { vpc = var.network_id, rules = local.rules, name = "${var.env}-fw" }
}
