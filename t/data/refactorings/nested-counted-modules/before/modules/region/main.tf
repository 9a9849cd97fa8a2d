variable "name" {
  type = string
}

variable "cells" {
  type = list(string)
}

resource "terraform_data" "network" {
  input = {
    name = "net-${var.name}"
  }
}

resource "terraform_data" "gateway" {
  input = {
    kind = "nat"
  }
}

module "cell" {
  source = "../cell"
  count  = length(var.cells)

  name       = var.cells[count.index]
  network_id = terraform_data.network.id
}
