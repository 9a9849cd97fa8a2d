variable "zones" {
  type = list(string)
}

resource "terraform_data" "subnet" {
  for_each = toset(var.zones)

  triggers_replace = each.key
}

output "subnet_ids" {
  value = [for zone in var.zones : terraform_data.subnet[zone].id]
}
