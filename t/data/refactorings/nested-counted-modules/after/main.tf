locals {
  regions = [
    { name = "us", cells = ["red", "blue", "green"] },
    { name = "eu", cells = ["green", "red"] },
  ]
}

module "region" {
  source   = "./modules/region"
  for_each = { for region in local.regions : region.name => region }

  name  = each.key
  cells = each.value.cells
}
