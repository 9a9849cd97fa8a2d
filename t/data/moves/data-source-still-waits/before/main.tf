resource "local_file" "key" {
  filename = "${path.root}/.terraform/key.txt"
  content  = "made-up"
}

data "local_file" "key" {
  filename = local_file.key.filename
}

resource "local_file" "seed" {
  filename = "${path.root}/.terraform/seed.txt"
  content  = "1"
}

data "local_file" "seed" {
  filename = local_file.seed.filename
}

resource "terraform_data" "reader" {
  input = data.local_file.seed.content
}

output "key" {
  value = data.local_file.key.content
}
