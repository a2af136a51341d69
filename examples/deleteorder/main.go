// Command deleteorder serves the provider of the deleteorder example. README.md shows
// how to run it.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfschemakit/tfschemakit/examples/deleteorder/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

func main() {
	variants := example.Variants{
		"fixed":   provider.New,
		"unfixed": provider.Unfixed,
	}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: variants.Chosen})
}
