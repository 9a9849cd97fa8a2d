module "web" {
  source = "../../web"

  logs            = var.logs
  logs_id         = var.logs_id
  logs_id_or_null = var.logs_id_or_null
  subnet_count    = var.subnet_count
  subnet_ids      = var.subnet_ids
  tags            = var.tags
}
