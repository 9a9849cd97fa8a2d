output "vpc_id" {
  value = one(terraform_data.vpc[*].id)
}
