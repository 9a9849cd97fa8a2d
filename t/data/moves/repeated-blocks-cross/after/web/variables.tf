variable "logs" {
  type = bool
}

variable "logs_id" {
  type = string
}

variable "logs_id_or_null" {
  type = string
}

variable "subnet_count" {
  type = number
}

variable "subnet_ids" {
  type = any
}

variable "tags" {
  type = map(string)
}
