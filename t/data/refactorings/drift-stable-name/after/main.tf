locals {
  databases = {
    crm    = { size = "small", engine = "14" }
    events = { size = "medium", engine = "14" }
    hr     = { size = "medium", engine = "15" }
    ledger = { size = "medium", engine = "16" }
    sales  = { size = "large", engine = "14" }
  }
}

resource "terraform_data" "database" {
  for_each = local.databases

  input = {
    name   = each.key
    size   = each.value.size
    engine = each.value.engine
  }
}

resource "terraform_data" "replica" {
  for_each = local.databases

  input = {
    size      = each.value.size
    source_id = terraform_data.database[each.key].id
  }
}

resource "terraform_data" "bucket" {
  for_each = local.databases

  input = {
    retention_days = 30
    tags           = { Name = "${each.key}-dumps" }
  }
}
