resource "terraform_data" "account" {}

resource "terraform_data" "database" {
  input = { dump = "${path.module}/dump.sql", schema = file("${path.module}/schema.sql") }

  depends_on = [terraform_data.account]
}

resource "terraform_data" "seed" {
  input = filemd5("${path.module}/schema.sql")

  depends_on = [
    # The tables come first.
    terraform_data.database,
  ]
}

resource "terraform_data" "replica" {
  input = terraform_data.seed.id
}

resource "terraform_data" "app" {
  depends_on = [terraform_data.database, terraform_data.replica]
}
