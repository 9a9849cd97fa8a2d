resource "terraform_data" "vpc" {
  input = { name = "core" }
}

module "subnets" {
  source = "../../modules/subnets"

  vpc_id = terraform_data.vpc.id
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

output "subnets_ids" {
  value = module.subnets.ids
}
