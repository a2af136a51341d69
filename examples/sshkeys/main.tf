terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

variable "key_files" {
  type    = list(string)
  default = ["id_ed25519.pub"]
}

resource "example_vm" "web" {
  name = "web"

  initialization {
    user_account {
      username = "admin"
      keys     = [for name in var.key_files : file(name)]
    }
  }
}
