variable "db_port" {
  type = number
}

variable "dsn" {
  type      = string
  sensitive = true
}
