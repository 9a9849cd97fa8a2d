env   = "staging"
zones = ["zb", "za"]
zone_netnums = {
  zb = 0
  za = 1
}
servers = ["api", "web", "jobs"]
server_zones = {
  api  = "zb"
  web  = "za"
  jobs = "zb"
}
