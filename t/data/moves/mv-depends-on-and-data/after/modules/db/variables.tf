variable "motd_content" {
  type = string
}

variable "permission" {
  description = "Only for depends_on."
  type        = any
}
