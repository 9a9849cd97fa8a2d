variable "enabled" {
  type    = bool
  default = true
}

variable "pools" {
  type = any
}

locals {
  defaults = { size = "s", max = 3 }
}

locals {
  pools = { for pool in var.pools : pool.name => pool if var.enabled }
}

resource "terraform_data" "profile" {
  for_each = local.pools

  triggers_replace = { name_prefix = "heron" }
}

resource "terraform_data" "template" {
  for_each = local.pools

  triggers_replace = {
    name_prefix = "heron-${each.key}"
    size        = lookup(each.value, "size", local.defaults["size"])
    profile     = terraform_data.profile[each.key].id
  }
}

resource "terraform_data" "pool" {
  for_each = local.pools

  triggers_replace = terraform_data.template[each.key].id
  input            = { max = lookup(each.value, "max", local.defaults["max"]) }
}
