module "web" {
  source = "./pool"

  prefix = "web"
  size   = 3 # at least two
}

module "jobs" {
  source = "./pool"

  prefix = "jobs"
}
