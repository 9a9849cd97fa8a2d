resource "terraform_data" "database" {
  input = { dump = "${path.root}/dump.sql", schema = file("${path.root}/schema.sql") }
}

resource "terraform_data" "replica" {
  input = var.seed_id
}
