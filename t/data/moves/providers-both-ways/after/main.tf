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

  providers = {
    random        = random.east
    random.caller = random
    random.west   = random.west
  }
}

resource "random_pet" "leaves" {
  provider = random.east
}

module "far" {
  source = "./modules/far"

  providers = {
    random = random.west
  }
}
