resource "terraform_data" "server" {
  input = { firewall = var.firewall_id }
}
