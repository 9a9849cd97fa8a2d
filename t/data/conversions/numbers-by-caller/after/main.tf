module "web" {
  source = "./pool"

  prefix = "web"
  workers = {
    web-01 = 1
    web-02 = 2
    web-03 = 3
  }
}

module "jobs" {
  source = "./pool"

  prefix = "jobs"
}
