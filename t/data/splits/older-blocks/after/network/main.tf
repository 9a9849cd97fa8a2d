resource "terraform_data" "vpc" {
  input = { name = "core" }
}

import {
  to = terraform_data.vpc
  id = "core"
}
