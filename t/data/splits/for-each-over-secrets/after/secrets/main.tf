resource "random_password" "login" {
  for_each = toset(["ann", "bo"])

  length = 20
}
