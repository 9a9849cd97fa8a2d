variable "server_ids" {
  type = list(string)
}

resource "terraform_data" "zone" {
  input = {
    name = "example.com"
  }
}

resource "terraform_data" "record" {
  count = length(var.server_ids)

  input = {
    ttl       = 300
    zone_id   = terraform_data.zone.id
    server_id = var.server_ids[count.index]
  }
}
