variable "server_ids" {
  type = map(string)
}

resource "terraform_data" "volume" {
  for_each = var.server_ids

  input = {
    size_gb   = 100
    server_id = var.server_ids[each.key]
  }
}

output "volume_ids" {
  value = { for zone, volume in terraform_data.volume : zone => volume.id }
}
