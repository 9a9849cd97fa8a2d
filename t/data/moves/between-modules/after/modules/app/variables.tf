variable "env" {
  type = string
}

variable "network_id" {
  type = string
}
