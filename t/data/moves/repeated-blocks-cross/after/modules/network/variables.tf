variable "logs" {
  type = bool
}

variable "tags" {
  type = any
}
