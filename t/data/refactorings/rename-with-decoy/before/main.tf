locals {
  queues = ["thumbnails", "exports-v1", "emails", "backfill"]
}

resource "terraform_data" "t_orders" {
  input = {
    name           = "orders"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "t_orders_policy" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.t_orders.id
  }
}

resource "terraform_data" "t_audit" {
  input = {
    name           = "audit"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "t_audit_policy" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.t_audit.id
  }
}

resource "terraform_data" "pager" {
  input = {
    name           = "pager"
    kind           = "topic"
    encrypted      = true
    retention_days = 14
    tags           = { Team = "platform" }
  }
}

resource "terraform_data" "pager_policy" {
  input = {
    effect   = "allow"
    topic_id = terraform_data.pager.id
  }
}

resource "terraform_data" "old_bucket" {
  input = {
    name      = "scratch"
    versioned = false
  }
}

resource "terraform_data" "q" {
  count = length(local.queues)

  input = {
    name    = local.queues[count.index]
    kind    = "queue"
    timeout = 30
  }
}

resource "terraform_data" "q_alarm" {
  count = length(local.queues)

  input = {
    threshold = 100
    queue_id  = terraform_data.q[count.index].id
  }
}
