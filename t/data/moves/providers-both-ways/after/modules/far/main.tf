resource "random_pet" "far" {
  prefix = "far"
}
