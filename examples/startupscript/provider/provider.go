// Package provider manages instances whose startup script has two spellings, an
// attribute and a map key. The resource to copy is in instance.go.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// New returns the fixed provider.
func New(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_instance", resourceInstance())
}
