// Command framework serves the provider of the framework example. README.md shows
// how to run it.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfschemakit/tfschemakit/examples/framework/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

func main() {
	server := providerserver.NewProtocol6(provider.New(cloud.Open(example.File)))
	if err := tf6server.Serve("example.com/tfschemakit/example", server); err != nil {
		log.Fatal(err)
	}
}
