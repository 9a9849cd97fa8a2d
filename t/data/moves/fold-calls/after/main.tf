resource "terraform_data" "network" {
  input = { name = "core" }
}

module "site" {
  source = "./modules/site"
  for_each = {
    blog = { host = "blog.example.com", replicas = 1 }
    shop = { host = "shop.example.org", replicas = 3 }
  }

  host     = each.value.host
  network  = terraform_data.network.id
  replicas = each.value.replicas
}

output "shop" {
  value = module.site["shop"].id
}
