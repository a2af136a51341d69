// Command tags serves the provider of the tags example. README.md shows
// how to run it.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/examples/tags/provider"
)

func main() {
	variants := example.Variants{
		"fixed":   provider.New,
		"set":     provider.AsSet,
		"unfixed": provider.Unfixed,
	}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: variants.Chosen})
}
