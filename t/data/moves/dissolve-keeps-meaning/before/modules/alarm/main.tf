variable "text" {}
variable "token" {}
variable "path" {}

resource "terraform_data" "this" {
  triggers_replace = [var.text, var.token, var.path]
}
