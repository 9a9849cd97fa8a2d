module "keys" {
  source = "./modules/keys"

  seed_filename = local_file.seed.filename
}

data "local_file" "key" {
  filename = module.keys.key_filename

  depends_on = [module.keys.key_filename]
}

resource "local_file" "seed" {
  filename = "${path.root}/.terraform/seed.txt"
  content  = "1"
}

output "key" {
  value = data.local_file.key.content
}
