# The network has gone to ../network, but its objects are still in this state.
resource "terraform_data" "app" {
  input = { name = "shop" }
}
