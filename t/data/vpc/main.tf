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

resource "aws_subnet" "public" {
  count = length(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = var.zones[count.index]
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

resource "aws_subnet" "private" {
  count = length(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = element(var.zones, count.index)
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index + length(var.zones))
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table_association" "public" {
  count = length(aws_subnet.public)

  subnet_id      = aws_subnet.public[count.index].id
  route_table_id = aws_route_table.public.id
}

resource "aws_instance" "server" {
  count = length(var.servers)

  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = element(aws_subnet.private[*].id, count.index)
  tags          = { Name = "shop-${var.servers[count.index]}" }
}

resource "aws_ebs_volume" "data" {
  count = length(var.servers)

  availability_zone = aws_instance.server[count.index].availability_zone
  size              = 10
}

resource "aws_volume_attachment" "data" {
  count = length(var.servers)

  device_name = "/dev/sdf"
  instance_id = aws_instance.server[count.index].id
  volume_id   = element(aws_ebs_volume.data.*.id, count.index)
}

output "server_ids" {
  value = aws_instance.server[*].id
}
