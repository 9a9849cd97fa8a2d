variable "env" {
  type = string
}

resource "terraform_data" "this" {
  input = "${var.env}-vpc"
}

output "id" {
  value = terraform_data.this.id
}
