output "vpc_id" {
  value = terraform_data.vpc.id
}
