variable "seed_filename" {
  type = string
}
