variable "tags" {
  type = map(string)
}

variable "zones" {
  description = "Where the subnets are."
  type        = list(string)
}
