data "terraform_remote_state" "app" {
  backend = "local"
  config  = { path = "../app/terraform.tfstate" }
}

output "seen" {
  value = data.terraform_remote_state.app.outputs.vpc_id
}
