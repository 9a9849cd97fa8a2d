# terraform.tfstate was applied when this resource had count, over the list
# ["web-c", "web-a", "web-b"]. Nothing here needs a provider or a network.
resource "terraform_data" "web" {
  for_each = toset(["web-a", "web-b", "web-c"])
  input    = { name = each.key }
}
