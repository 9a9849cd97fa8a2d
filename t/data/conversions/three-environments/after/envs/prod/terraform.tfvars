env   = "prod"
zones = ["za", "zb", "zc"]
zone_netnums = {
  za = 0
  zb = 1
  zc = 2
}
servers = ["web", "jobs", "api", "mail"]
server_zones = {
  web  = "za"
  jobs = "zb"
  api  = "zc"
  mail = "za"
}
