resource "random_password" "login" {
  for_each = toset(["ann", "bo"])

  length = 20
}

resource "terraform_data" "user" {
  for_each = random_password.login

  input = { name = each.key, password = each.value.result, length = each.value.length }
}
