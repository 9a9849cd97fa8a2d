resource "terraform_data" "database" {}

resource "terraform_data" "cache" {}

resource "terraform_data" "server" {
  depends_on = [terraform_data.database]
}
