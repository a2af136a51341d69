// Package provider manages VMs whose API does not return SSH keys as they were
// sent. The resource to copy is in vm.go.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// New returns the fixed provider.
func New(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_vm", resourceVM())
}
