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
  readers = ["reports", "audit"]
  writers = ["shop", "billing", "mailer"]
}

resource "terraform_data" "database" {
  input = {
    name = "orders"
  }
}

resource "terraform_data" "owner" {
  input = {
    role        = "owner"
    password    = var.passwords["owner"]
    database_id = terraform_data.database.id
  }
}

resource "terraform_data" "reader" {
  count = length(local.readers)

  input = {
    role        = "read"
    password    = var.passwords[local.readers[count.index]]
    database_id = terraform_data.database.id
  }
}

resource "terraform_data" "writer" {
  count = length(local.writers)

  input = {
    role        = "write"
    password    = var.passwords[local.writers[count.index]]
    database_id = terraform_data.database.id
  }
}

resource "terraform_data" "owner_secret" {
  input = {
    login_id = terraform_data.owner.id
    value    = sensitive("password=${var.passwords["owner"]}")
  }
}

resource "terraform_data" "reader_secret" {
  count = length(local.readers)

  input = {
    login_id = terraform_data.reader[count.index].id
    value    = sensitive("password=${var.passwords[local.readers[count.index]]}")
  }
}

resource "terraform_data" "writer_secret" {
  count = length(local.writers)

  input = {
    login_id = terraform_data.writer[count.index].id
    value    = sensitive("password=${var.passwords[local.writers[count.index]]}")
  }
}

resource "terraform_data" "owner_grant" {
  input = {
    schema   = "public"
    login_id = terraform_data.owner.id
  }
}

resource "terraform_data" "reader_grant" {
  count = length(local.readers)

  input = {
    schema   = "public"
    login_id = terraform_data.reader[count.index].id
  }
}

resource "terraform_data" "writer_grant" {
  count = length(local.writers)

  input = {
    schema   = "public"
    login_id = terraform_data.writer[count.index].id
  }
}
