// Package provider manages machines with a schema that has changed twice. The
// upgrades to copy are in history.go.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

// New returns the provider at schema version 2, which opens all earlier state.
func New(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_machine", statemigrate.Attach(resourceMachine(), history...))
}

// Unfixed returns the provider with the new schema and no upgrades, which is not
// to be copied. It cannot find a machine by its old id, so it makes a second.
func Unfixed(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_machine", resourceMachine())
}
