variable "server_ids" {
  type = list(string)
}

resource "terraform_data" "volume" {
  count = length(var.server_ids)

  input = {
    size_gb   = 100
    server_id = var.server_ids[count.index]
  }
}

output "volume_ids" {
  value = terraform_data.volume[*].id
}
