variable "seed_id" {
  type = string
}
