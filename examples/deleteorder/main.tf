terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "hosts" {
  type    = map(string)
  default = { web = "10.0.0.1/32", db = "10.0.0.2/32", mail = "10.0.0.3/32" }
}

variable "drop" {
  description = "A host to leave out."
  type        = string
  default     = ""
}

variable "detach" {
  type    = bool
  default = false
}

provider "example" {
  detach_on_delete = var.detach
}

resource "example_address" "host" {
  for_each = { for name, subnet in var.hosts : name => subnet if name != var.drop }

  name   = each.key
  subnet = each.value
}

resource "example_group" "servers" {
  name = "servers"

  dynamic "member" {
    for_each = example_address.host
    content {
      name = member.value.name
    }
  }
}
