resource "random_password" "user" {
  for_each = toset(["ann", "bob"])

  length = 12
}

resource "terraform_data" "db" {
  input = { host = "db.example.com", port = 5432 }
}

locals {
  dsn = "ann:${random_password.user["ann"].result}@${terraform_data.db.output.host}"
}

resource "terraform_data" "app" {
  triggers_replace = [local.dsn, terraform_data.db.output.port]
}

output "dsn" {
  value     = local.dsn
  sensitive = true
}
