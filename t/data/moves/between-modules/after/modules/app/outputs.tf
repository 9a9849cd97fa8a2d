output "firewall_id" {
  value = terraform_data.firewall.id
}
