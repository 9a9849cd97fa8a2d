locals {
  queues = ["thumbnails", "exports-v2", "emails"]
}

resource "terraform_data" "orders" {
  input = {
    name           = "orders"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "orders_access" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.orders.id
  }
}

resource "terraform_data" "audit" {
  input = {
    name           = "audit"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "audit_access" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.audit.id
  }
}

resource "terraform_data" "pages" {
  input = {
    name           = "pages"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "pages_policy" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.pages.id
  }
}

resource "terraform_data" "queue" {
  for_each = toset(local.queues)

  input = {
    name    = each.key
    kind    = "queue"
    timeout = 30
  }
}

resource "terraform_data" "queue_alarm" {
  for_each = terraform_data.queue

  input = {
    threshold = 100
    queue_id  = each.value.id
  }
}
