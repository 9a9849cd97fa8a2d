variable "server_ids" {
  type = map(string)
}

resource "terraform_data" "zone" {
  input = {
    name = "example.com"
  }
}

resource "terraform_data" "record" {
  for_each = var.server_ids

  input = {
    ttl       = 300
    zone_id   = terraform_data.zone.id
    server_id = each.value
  }
}
