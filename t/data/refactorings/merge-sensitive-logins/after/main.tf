variable "passwords" {
  type      = map(string)
  sensitive = true

  default = {
    owner   = "throw-away-k4"
    reports = "throw-away-z9"
    audit   = "throw-away-m2"
    shop    = "throw-away-b7"
    billing = "throw-away-t1"
    mailer  = "throw-away-e5"
  }
}

locals {
  logins = {
    owner   = "owner"
    reports = "read"
    audit   = "read"
    shop    = "write"
    billing = "write"
    mailer  = "write"
  }
}

resource "terraform_data" "database" {
  input = {
    name = "orders"
  }
}

resource "terraform_data" "login" {
  for_each = local.logins

  input = {
    role        = each.value
    password    = var.passwords[each.key]
    database_id = terraform_data.database.id
  }
}

resource "terraform_data" "secret" {
  for_each = local.logins

  input = {
    login_id = terraform_data.login[each.key].id
    value    = sensitive("password=${var.passwords[each.key]}")
  }
}

resource "terraform_data" "grant" {
  for_each = local.logins

  input = {
    schema   = "public"
    login_id = terraform_data.login[each.key].id
  }
}
