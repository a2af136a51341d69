terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "tags" {
  type    = list(string)
  default = ["web", "prod", "eu"]
}

resource "example_droplet" "web" {
  name = "web"
  tags = var.tags
}
