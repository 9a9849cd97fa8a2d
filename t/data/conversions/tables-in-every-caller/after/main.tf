variable "hosts" {
  type    = list(string)
  default = ["www", "shop"]
}

variable "host_priorities" {
  type        = map(number)
  description = "Each host's priority. Add an entry for a new host."
  default = {
    www  = 100
    shop = 101
  }
}

resource "terraform_data" "rule" {
  for_each = toset(var.hosts)

  input = { host = each.key, priority = var.host_priorities[each.key] }
}
