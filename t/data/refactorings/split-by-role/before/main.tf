locals {
  hosts = [
    { name = "web-2", size = "small" },
    { name = "db-main", size = "large" },
    { name = "worker-b", size = "small" },
    { name = "web-1", size = "small" },
    { name = "worker-a", size = "small" },
    { name = "web-3", size = "small" },
  ]
}

resource "terraform_data" "host" {
  count = length(local.hosts)

  input = {
    size = local.hosts[count.index].size
    tags = { Name = local.hosts[count.index].name }
  }
}

resource "terraform_data" "disk" {
  count = length(local.hosts)

  input = {
    size_gb   = 50
    server_id = terraform_data.host[count.index].id
  }
}

resource "terraform_data" "alarm" {
  count = length(local.hosts)

  input = {
    metric    = "cpu"
    server_id = terraform_data.host[count.index].id
  }
}
