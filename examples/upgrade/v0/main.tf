terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "rack" {
  default = "12"
}

resource "example_machine" "db" {
  name      = "db"
  rack      = var.rack
  os        = "debian-13"
  user_data = "#cloud-config"
}
