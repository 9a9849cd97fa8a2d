locals {
  databases = [
    { name = "sales", size = "small", engine = "14" },
    { name = "crm", size = "large", engine = "14" },
    { name = "ledger", size = "medium", engine = "15" },
    { name = "events", size = "medium", engine = "14" },
    { name = "hr", size = "small", engine = "15" },
  ]
}

resource "terraform_data" "database" {
  count = length(local.databases)

  input = {
    name   = local.databases[count.index].name
    size   = local.databases[count.index].size
    engine = local.databases[count.index].engine
  }
}

resource "terraform_data" "replica" {
  count = length(local.databases)

  input = {
    size      = local.databases[count.index].size
    source_id = terraform_data.database[count.index].id
  }
}

resource "terraform_data" "bucket" {
  count = length(local.databases)

  input = {
    retention_days = 7
    tags           = { Name = "${local.databases[count.index].name}-dumps" }
  }
}
