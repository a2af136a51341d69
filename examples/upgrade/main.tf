terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

resource "example_machine" "db" {
  hostname = "db"
  rack     = 12

  image {
    os        = "debian-13"
    user_data = "#cloud-config"
  }
}
