terraform {
  required_providers {
    aws = {
      source = "hashicorp/aws"
    }
  }
}

provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

provider "aws" {
  alias                       = "backup"
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "zones" {
  description = "Where the subnets are."
  type        = list(string)
  default     = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
}

locals {
  tags = { team = "shop" }
}

resource "aws_vpc" "main" {
  cidr_block = "10.20.0.0/16"
  tags       = local.tags
}

resource "aws_subnet" "public" {
  count = length(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = var.zones[count.index]
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

resource "aws_subnet" "private" {
  for_each = toset(var.zones)

  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, 10 + index(var.zones, each.key))
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table_association" "public" {
  count = length(var.zones)

  subnet_id      = aws_subnet.public[count.index].id
  route_table_id = aws_route_table.public.id
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  tags   = merge(local.tags, { cidr = aws_vpc.main.cidr_block })
}

resource "aws_network_interface" "web" {
  subnet_id       = aws_subnet.private["eu-west-1a"].id
  security_groups = [aws_security_group.web.id]

  depends_on = [aws_internet_gateway.main]
}

resource "aws_iam_user" "backup" {
  name = "backup"
}

# Copies are kept on another continent.
resource "aws_cloudwatch_log_group" "archive" {
  for_each = toset(["audit", "flow", "mail"])
  provider = aws.backup

  name = "/archive/${each.key}"
  tags = local.tags
}

resource "aws_ssm_parameter" "origin" {
  provider = aws.backup

  name  = "/archive/origin"
  type  = "String"
  value = join(",", aws_subnet.public[*].id)
}

resource "aws_ssm_parameter" "archive" {
  name  = "/archive/audit"
  type  = "String"
  value = aws_cloudwatch_log_group.archive["audit"].arn
}
