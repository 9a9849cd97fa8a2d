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

module "network" {
  source = "./modules/network"

  tags  = local.tags
  zones = var.zones
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = module.network.vpc_id
  tags   = merge(local.tags, { cidr = module.network.vpc_cidr_block })
}

resource "aws_network_interface" "web" {
  subnet_id       = module.network.private_subnet_ids["eu-west-1a"]
  security_groups = [aws_security_group.web.id]

  depends_on = [module.network]
}

module "archive" {
  source = "./modules/backup"

  providers = {
    aws        = aws
    aws.backup = aws.backup
  }

  public_subnet_ids = module.network.public_subnet_ids
  tags              = local.tags
}

resource "aws_ssm_parameter" "archive" {
  name  = "/archive/audit"
  type  = "String"
  value = module.archive.archive_log_group_arns["audit"]
}
