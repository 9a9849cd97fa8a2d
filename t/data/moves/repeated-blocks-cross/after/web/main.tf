resource "terraform_data" "server" {
  count = 2

  input = {
    subnet = var.subnet_ids[count.index]
    all    = var.subnet_ids
    number = var.subnet_count
    logs   = var.logs_id
    sink   = var.logs ? var.logs_id_or_null : null
    tags   = merge(var.tags, { role = "server" })
  }
}
