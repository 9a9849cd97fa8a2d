resource "random_password" "user" {
  for_each = toset(["ann", "bob"])

  length = 12
}

resource "terraform_data" "db" {
  input = { host = "db.example.com", port = 5432 }
}
