variable "stage" {
  description = "Such as prod."
  type        = string
}

variable "zones" {
  type = list(string)
}

variable "has_gateway" {
  type    = bool
  default = false
}
