provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "zones" {
  type    = list(string)
  default = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
}

variable "servers" {
  type    = list(string)
  default = ["web", "api", "jobs", "mail"]
}

resource "aws_vpc" "main" {
  cidr_block = "10.20.0.0/16"
}

locals {
  # Each zone's netnum in aws_subnet.public. Add an entry for a new zone.
  public_netnums = {
    eu-west-1a = 0
    eu-west-1b = 1
    eu-west-1c = 2
  }

  # Each zone's netnum in aws_subnet.private. Add an entry for a new zone.
  private_netnums = {
    eu-west-1a = 3
    eu-west-1b = 4
    eu-west-1c = 5
  }
}

resource "aws_subnet" "public" {
  for_each = toset(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, local.public_netnums[each.key])
}

resource "aws_subnet" "private" {
  for_each = toset(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, local.private_netnums[each.key])
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table_association" "public" {
  for_each = aws_subnet.public

  subnet_id      = each.value.id
  route_table_id = aws_route_table.public.id
}

locals {
  # Each server's zone. Add an entry for a new server.
  server_zones = {
    web  = "eu-west-1a"
    api  = "eu-west-1b"
    jobs = "eu-west-1c"
    mail = "eu-west-1a"
  }
}

resource "aws_instance" "server" {
  for_each = toset(var.servers)

  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.private[local.server_zones[each.key]].id
  tags          = { Name = "shop-${each.key}" }
}

resource "aws_ebs_volume" "data" {
  for_each = toset(var.servers)

  availability_zone = aws_instance.server[each.key].availability_zone
  size              = 10
}

resource "aws_volume_attachment" "data" {
  for_each = toset(var.servers)

  device_name = "/dev/sdf"
  instance_id = aws_instance.server[each.key].id
  volume_id   = aws_ebs_volume.data[each.key].id
}

output "server_ids" {
  value = [for server in var.servers : aws_instance.server[server].id]
}
