terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "attribute" {
  description = "Give the script as metadata_startup_script."
  type        = bool
  default     = true
}

variable "key" {
  description = "Give the script as a key of metadata."
  type        = bool
  default     = false
}

variable "script" {
  type    = string
  default = "echo hello"
}

resource "example_instance" "web" {
  name                    = "web"
  metadata_startup_script = var.attribute ? var.script : null

  metadata = {
    team           = "platform"
    startup-script = var.key ? var.script : null
  }
}
