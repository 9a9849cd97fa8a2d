data "local_file" "schema" {
  filename = "schema.sql"
}

resource "terraform_data" "database" {
  input = {
    schema = data.local_file.schema.content
    banner = var.motd_content
  }

  depends_on = [var.permission]
}
