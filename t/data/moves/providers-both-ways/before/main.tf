terraform {
  required_providers {
    random = { source = "hashicorp/random" }
  }
}

provider "random" {
  alias = "east"
}

provider "random" {
  alias = "west"
}

module "app" {
  source = "./app"

  providers = { random = random.east }
}

resource "random_pet" "east" {
  provider = random.east
}

resource "random_pet" "west" {
  provider = random.west

  length = 3
}

resource "random_pet" "plain" {}

resource "random_pet" "far" {
  provider = random.west

  prefix = "far"
}
