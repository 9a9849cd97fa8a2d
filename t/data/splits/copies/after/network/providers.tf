provider "random" {
  alias = "names"
}
