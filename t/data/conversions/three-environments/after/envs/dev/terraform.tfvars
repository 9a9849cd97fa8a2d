env   = "dev"
zones = ["za"]
zone_netnums = {
  za = 0
}
servers = ["web", "api"]
server_zones = {
  web = "za"
  api = "za"
}
