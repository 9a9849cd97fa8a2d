moved {
  from = aws_vpc.main
  to   = aws_vpc.this
}
