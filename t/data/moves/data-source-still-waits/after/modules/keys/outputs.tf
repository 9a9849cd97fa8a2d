output "key_filename" {
  value = local_file.key.filename
}
