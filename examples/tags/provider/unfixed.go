package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// Unfixed returns the provider with the bug. Do not copy it. Its tags are a plain
// list, which state holds in the API's order, so no plan is empty.
func Unfixed(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_droplet", resourceDroplet(&schema.Schema{
		Type:     schema.TypeList,
		Optional: true,
		Elem:     &schema.Schema{Type: schema.TypeString},
	}))
}
