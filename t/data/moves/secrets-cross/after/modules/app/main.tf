resource "terraform_data" "app" {
  triggers_replace = [var.dsn, var.db_port]
}
