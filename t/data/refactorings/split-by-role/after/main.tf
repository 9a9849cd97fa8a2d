locals {
  workers = ["worker-a", "worker-b"]
  hosts   = merge(terraform_data.web, { "db-main" = terraform_data.db }, zipmap(local.workers, terraform_data.worker))
}

resource "terraform_data" "web" {
  for_each = toset(["web-1", "web-2", "web-3"])

  input = {
    size = "small"
    tags = { Name = each.key }
  }
}

resource "terraform_data" "web_disk" {
  for_each = terraform_data.web

  input = {
    size_gb   = 50
    server_id = each.value.id
  }
}

resource "terraform_data" "db" {
  input = {
    size = "large"
    tags = { Name = "db-main" }
  }
}

resource "terraform_data" "db_disk" {
  input = {
    size_gb   = 50
    server_id = terraform_data.db.id
  }
}

resource "terraform_data" "worker" {
  count = length(local.workers)

  input = {
    size = "small"
    tags = { Name = local.workers[count.index] }
  }
}

resource "terraform_data" "worker_disk" {
  count = length(local.workers)

  input = {
    size_gb   = 50
    server_id = terraform_data.worker[count.index].id
  }
}

resource "terraform_data" "alarm" {
  for_each = local.hosts

  input = {
    metric    = "cpu"
    server_id = each.value.id
  }
}
