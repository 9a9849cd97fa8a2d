data "terraform_remote_state" "secrets" {
  backend = "local"
  config = {
    path = "../secrets/terraform.tfstate"
  }
}

resource "terraform_data" "user" {
  for_each = toset(data.terraform_remote_state.secrets.outputs.login_keys)

  input = { name = each.key, password = sensitive(data.terraform_remote_state.secrets.outputs.login_passwords[each.key]), length = data.terraform_remote_state.secrets.outputs.login_lengths[each.key] }
}
