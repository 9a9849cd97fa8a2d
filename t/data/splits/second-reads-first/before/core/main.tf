variable "size" {
  type = string
}

resource "terraform_data" "vpc" {
  input = { name = "core" }
}

resource "terraform_data" "server" {
  input = { vpc = terraform_data.vpc.id, size = var.size, script = filemd5("${path.root}/boot.sh") }
}

output "vpc_id" {
  value = terraform_data.vpc.id
}

output "server_id" {
  description = "For the monitors."
  value       = terraform_data.server.id
}
