module "database" {
  source = "./modules/database"
}

locals {
  dsn = "ann:${module.database.user_passwords["ann"]}@${module.database.db_host}"
}

module "app" {
  source = "./modules/app"

  db_port = module.database.db_port
  dsn     = local.dsn
}

output "dsn" {
  value     = local.dsn
  sensitive = true
}
