package main

import (
	deleteorder "github.com/tfschemakit/tfschemakit/examples/deleteorder/provider"
	reinstall "github.com/tfschemakit/tfschemakit/examples/reinstall/provider"
	sshkeys "github.com/tfschemakit/tfschemakit/examples/sshkeys/provider"
	startupscript "github.com/tfschemakit/tfschemakit/examples/startupscript/provider"
	tags "github.com/tfschemakit/tfschemakit/examples/tags/provider"
)

var stories = []story{
	{
		title: "reinstall: a new OS destroys a machine that asked to be reinstalled",
		config: `
  hostname         = "web"
- operating_system = "debian_12"
+ operating_system = "debian_13"
  reinstall { enabled = true }`,
		play: playResource,
		takes: []take{
			{label: "unfixed", provider: reinstall.Unfixed, want: "replace"},
			{label: "with customizediff.Reinstall", provider: reinstall.New, want: "update in place"},
		},
	},
	{
		title: "deleteorder: an address is deleted while it is still in its group",
		config: `
  resource "example_address" "host" {
-   for_each = { web = "10.0.0.1/32", db = "10.0.0.2/32" }
+   for_each = { web = "10.0.0.1/32" }
    name     = each.key
    subnet   = each.value
  }
  resource "example_group" "servers" {
    name = "servers"
    dynamic "member" {
      for_each = example_address.host
      content { name = member.key }
    }
  }`,
		play:        playDeleteOrder,
		builtinNote: "builtin has no graph: it replays the order that the CLI tests confirm, delete first",
		takes: []take{
			{label: "unfixed", provider: deleteorder.Unfixed, want: "error: 500 Internal Server Error"},
			{label: "by default", provider: deleteorder.New, want: `error: Address "db" is still a member of "servers"`},
			{label: "with detach_on_delete = true", provider: deleteorder.New, settings: "detach_on_delete = true", want: "applied in one run"},
		},
	},
	{
		title: "startupscript: the same script, spelled another way, destroys the instance",
		config: `
  name = "web"
- metadata_startup_script = "echo hello"
+ metadata = { startup-script = "echo hello" }`,
		play: playResource,
		takes: []take{
			{label: "unfixed", provider: startupscript.Unfixed, want: "replace, on every apply"},
			{label: "with customizediff.KeyAlias", provider: startupscript.New, want: "update in place"},
		},
	},
	{
		title: "sshkeys: the newline that ends a key file destroys the VM",
		config: `
  name = "web"
  initialization {
    user_account {
      username = "admin"
      keys     = ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC98mKkRSTscrCi6FeDwgT8VxvCKItQlAEot5DPI/14J\n"]
    }
  }`,
		play: playResource,
		takes: []take{
			{label: "unfixed", provider: sshkeys.Unfixed, want: "replace, on every apply"},
			{label: "with diffsuppress.ByJoined and sshform.PublicKey", provider: sshkeys.New, want: "no changes"},
		},
	},
	{
		title: "tags: the API returns tags in another order, so no plan is ever empty",
		config: `
  name = "web"
  tags = ["web", "prod", "eu"]`,
		play: playResource,
		takes: []take{
			{label: "unfixed", provider: tags.Unfixed, want: "update in place, on every apply"},
			{label: "with diffsuppress.IgnoreOrder", provider: tags.New, want: "no changes"},
			{label: "as a set, with setutil.Hash", provider: tags.AsSet, want: "no changes"},
		},
	},
}
