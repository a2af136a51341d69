// Package provider manages machines that a user can choose to have reinstalled
// instead of replaced. The resource to copy is in machine.go.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// New returns the fixed provider.
func New(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_machine", resourceMachine())
}
