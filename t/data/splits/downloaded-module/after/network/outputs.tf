output "names_id" {
  value = module.names.id
}
