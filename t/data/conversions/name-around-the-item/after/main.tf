variable "team" {
  type    = string
  default = "orchard"
}

variable "names" {
  type    = list(string)
  default = ["n2", "n10", "n1"]
}

resource "terraform_data" "alarm" {
  for_each = toset(var.names)

  input = { name = "slow-disk", target = terraform_data.server[each.key].id }
}

# One server for each name.
resource "terraform_data" "server" {
  for_each = toset(var.names)

  input = { name = "${var.team}-${each.key}" }
}

resource "terraform_data" "disk" {
  for_each = terraform_data.server

  triggers_replace = each.value.id
}

output "names" {
  value = [for name in var.names : terraform_data.server[name].input.name]
}

output "disk_ids" {
  value = toset(values(terraform_data.disk).*.id)
}

output "first_disk" {
  value = try(terraform_data.disk[var.names[0]].id, "none")
}

output "menu" {
  value = [for i, name in var.names : "${i}: ${terraform_data.alarm[name].id}"]
}
