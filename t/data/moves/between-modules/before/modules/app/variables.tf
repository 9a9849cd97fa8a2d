variable "firewall_id" {
  type = string
}
