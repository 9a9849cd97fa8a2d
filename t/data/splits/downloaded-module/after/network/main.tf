module "names" {
  source = "git::file:///package"
}
