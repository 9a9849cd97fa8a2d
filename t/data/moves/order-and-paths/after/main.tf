resource "terraform_data" "account" {}

module "db" {
  source = "./modules/db"

  seed_id = terraform_data.seed.id

  depends_on = [terraform_data.account]
}

resource "terraform_data" "seed" {
  input = filemd5("${path.module}/schema.sql")

  depends_on = [
    # The tables come first.
    module.db.database,
  ]
}

resource "terraform_data" "app" {
  depends_on = [module.db]
}
