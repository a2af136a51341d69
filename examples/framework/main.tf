terraform {
  required_providers {
    example = { source = "example.com/tfschemakit/example" }
  }
}

provider "example" {
  default_labels = { team = "ops" }
}

variable "pools" {
  type    = list(string)
  default = ["web", "batch"]
}

variable "operating_system" {
  type    = string
  default = "debian_12"
}

variable "tags" {
  type    = list(string)
  default = ["web", "prod", "eu"]
}

variable "trim_key" {
  type    = bool
  default = false
}

locals {
  key = file("../sshkeys/id_ed25519.pub")
}

resource "example_droplet" "web" {
  name = "web"
  tags = var.tags
}

resource "example_vm" "web" {
  name = "web"

  initialization {
    user_account {
      username = "admin"
      keys     = [var.trim_key ? trimspace(local.key) : local.key]
    }
  }
}

resource "example_cluster" "prod" {
  name   = "prod"
  labels = { env = "prod" }
  pools  = [for name in var.pools : { name = name, machine_type = "Small" }]

  firewall = [
    { port = 443, source = "0.0.0.0/0" },
    { port = 53, source = "10.0.0.1", protocol = "udp" },
  ]

  admin_password_wo      = "not-a-real-password"
  admin_password_version = 1
}

resource "example_machine" "db" {
  hostname         = "db"
  operating_system = var.operating_system
  reinstall        = { enabled = true }
}

resource "example_instance" "worker" {
  name                    = "worker"
  metadata_startup_script = "echo hello"
}
