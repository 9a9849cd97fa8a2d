resource "local_file" "key" {
  filename = "${path.root}/.terraform/key.txt"
  content  = "made-up"
}

data "local_file" "seed" {
  filename = var.seed_filename

  depends_on = [var.seed_filename]
}

resource "terraform_data" "reader" {
  input = data.local_file.seed.content
}
