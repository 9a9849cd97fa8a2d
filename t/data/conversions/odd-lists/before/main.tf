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
  count = length(var.regions)

  triggers_replace = tolist(var.regions)[count.index]
}

resource "terraform_data" "limit" {
  count = var.on ? length(var.limits) : 0

  triggers_replace = [keys(var.limits)[count.index], var.limits[keys(var.limits)[count.index]].cpu]
}

resource "terraform_data" "extra" {
  count = var.off ? length(var.extras) : 0

  triggers_replace = var.extras[count.index].name
}

resource "terraform_data" "database" {
  count = length(local.databases)

  triggers_replace = local.databases[count.index]
}

resource "terraform_data" "login" {
  count = length(var.logins)

  triggers_replace = [var.passwords[count.index], <<-END
    user ${var.logins[count.index]}
    %{if count.index == 0}owner%{endif}
  END
  ]
}

output "first_region" {
  value = terraform_data.region[0].id
}

output "limits" {
  value = [terraform_data.limit[*].id, terraform_data.limit[1].id, terraform_data.extra[*].id]
}

output "a_line_that_would_be_too_long" {
  value = join(" and then, after some more words that fill this line up, ", terraform_data.database[*].id)
}
