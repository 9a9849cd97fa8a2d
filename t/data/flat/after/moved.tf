moved {
  from = aws_internet_gateway.main
  to   = module.network.aws_internet_gateway.main
}

moved {
  from = aws_route_table.public
  to   = module.network.aws_route_table.public
}

moved {
  from = aws_route_table_association.public
  to   = module.network.aws_route_table_association.public
}

moved {
  from = aws_subnet.private
  to   = module.network.aws_subnet.private
}

moved {
  from = aws_subnet.public
  to   = module.network.aws_subnet.public
}

moved {
  from = aws_vpc.main
  to   = module.network.aws_vpc.main
}

moved {
  from = aws_cloudwatch_log_group.archive
  to   = module.backup.aws_cloudwatch_log_group.archive
}

moved {
  from = aws_iam_user.backup
  to   = module.backup.aws_iam_user.backup
}

moved {
  from = aws_ssm_parameter.origin
  to   = module.backup.aws_ssm_parameter.origin
}

moved {
  from = module.backup
  to   = module.archive
}
