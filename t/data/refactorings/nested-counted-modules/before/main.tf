locals {
  regions = [
    { name = "us", cells = ["red", "blue", "green"] },
    { name = "eu", cells = ["green", "red"] },
  ]
}

module "region" {
  source = "./modules/region"
  count  = length(local.regions)

  name  = local.regions[count.index].name
  cells = local.regions[count.index].cells
}
