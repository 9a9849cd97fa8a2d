resource "terraform_data" "base" {}

# A web server.
resource "terraform_data" "web" {
  for_each = {
    "1" = {
      input = <<-EOT
  port 80
EOT
      name  = "first"
      ports = [
        80,
        443,
      ]
    }
    "2" = {
      # It listens elsewhere.
      input = <<-EOT
  port 81
EOT
      name  = "second"
      ports = [81]
    }
  }

  input = each.value.input
  triggers_replace = {
    tags  = merge({ team = "web" }, { Name = each.value.name })
    ports = each.value.ports
  }

  provisioner "local-exec" {
    command = "true ${each.key}"
  }

  depends_on = [terraform_data.base]
}

resource "terraform_data" "balancer" {
  input = [terraform_data.web["1"].id, terraform_data.web["2"].id]

  depends_on = [terraform_data.web, terraform_data.base]

  lifecycle {
    replace_triggered_by = [terraform_data.web["2"].id]
  }
}

resource "terraform_data" "a" {
  for_each = toset(["left", "far right"])
}
