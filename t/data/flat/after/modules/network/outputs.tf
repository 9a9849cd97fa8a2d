output "private_subnet_ids" {
  value = { for k, subnet in aws_subnet.private : k => subnet.id }
}

output "public_subnet_ids" {
  value = aws_subnet.public[*].id
}

output "vpc_cidr_block" {
  value = aws_vpc.this.cidr_block
}

output "vpc_id" {
  value = aws_vpc.this.id
}
