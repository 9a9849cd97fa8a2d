variable "on" {
  default = true
}

variable "off" {
  default = false
}

variable "pin" {
  default   = "made-up"
  sensitive = true
}

variable "regions" {
  type    = set(string)
  default = ["west", "east"]
}

variable "limits" {
  default = { web = { cpu = 1 }, api = { cpu = 2, burst = true } }
}

variable "extras" {
  type = list(object({ name = string }))
}

variable "passwords" {
  type      = list(string)
  default   = ["made-up-1", "made-up-2"]
  sensitive = true
}

variable "logins" {
  type    = list(string)
  default = ["cy", "ana"]
}

locals {
  databases = [{ name = "shop", pin = var.pin }, { name = "blog", pin = "none" }]
}

resource "terraform_data" "region" {
  for_each = var.regions

  triggers_replace = each.key
}

resource "terraform_data" "limit" {
  for_each = { for key, value in var.limits : key => value if var.on }

  triggers_replace = [each.key, each.value.cpu]
}

resource "terraform_data" "extra" {
  for_each = { for extra in(var.off ? var.extras : []) : extra.name => extra }

  triggers_replace = each.key
}

resource "terraform_data" "database" {
  for_each = { for database in local.databases : database.name => database }

  triggers_replace = each.value
}

locals {
  # Each login's number. Add an entry for a new login.
  login_numbers = {
    cy  = 0
    ana = 1
  }
}

resource "terraform_data" "login" {
  for_each = toset(var.logins)

  triggers_replace = [zipmap(var.logins, var.passwords)[each.key], <<-END
    user ${each.key}
    %{if local.login_numbers[each.key] == 0}owner%{endif}
  END
  ]
}

output "first_region" {
  value = terraform_data.region[tolist(var.regions)[0]].id
}

output "limits" {
  value = [values(terraform_data.limit)[*].id, terraform_data.limit[keys(var.limits)[1]].id, [
    for extra in(var.off ? var.extras : []) : terraform_data.extra[extra.name].id
  ]]
}

output "a_line_that_would_be_too_long" {
  value = join(" and then, after some more words that fill this line up, ", [
    for database in local.databases : terraform_data.database[database.name].id
  ])
}
