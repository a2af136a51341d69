terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "os" {
  type    = string
  default = "debian_12"
}

variable "reinstall" {
  type    = bool
  default = true
}

resource "example_machine" "web" {
  hostname         = "web"
  operating_system = var.os

  reinstall {
    enabled = var.reinstall
  }
}

output "machine" {
  value = "${example_machine.web.id}, installed ${example_machine.web.installs} time(s)"
}
