terraform {
  required_providers {
    random = {
      source                = "hashicorp/random"
      configuration_aliases = [random.west, random.caller]
    }
  }
}

resource "random_pet" "stays" {}

resource "random_pet" "east" {}

resource "random_pet" "west" {
  provider = random.west

  length = 3
}

resource "random_pet" "plain" {
  provider = random.caller
}
