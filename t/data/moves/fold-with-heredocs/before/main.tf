resource "terraform_data" "base" {}

# A web server.
resource "terraform_data" "web_1" {
  input = <<-EOT
  port 80
EOT
  triggers_replace = {
    tags = merge({ team = "web" }, { Name = "first" })
    ports = [
      80,
      443,
    ]
  }

  provisioner "local-exec" {
    command = "true 1"
  }
}

# A web server.
resource "terraform_data" "web_2" {
  # It listens elsewhere.
  input = <<-EOT
  port 81
EOT
  triggers_replace = {
    tags  = merge({ team = "web" }, { Name = "second" })
    ports = [81]
  }

  provisioner "local-exec" {
    command = "true 2"
  }

  depends_on = [terraform_data.base]
}

resource "terraform_data" "balancer" {
  input = [terraform_data.web_1.id, terraform_data.web_2.id]

  depends_on = [terraform_data.web_1, terraform_data.base, terraform_data.web_2]

  lifecycle {
    replace_triggered_by = [terraform_data.web_2.id]
  }
}

resource "terraform_data" "a" {}

resource "terraform_data" "b" {}
