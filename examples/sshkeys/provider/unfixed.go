package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// Unfixed returns the provider with the bug. Do not copy it. It compares the keys
// exactly, so a key that ends in a newline replaces the VM on every apply.
func Unfixed(api *cloud.Client) *schema.Provider {
	keys := &schema.Schema{
		Type:     schema.TypeList,
		Optional: true,
		ForceNew: true,
		Elem:     &schema.Schema{Type: schema.TypeString},
	}
	return example.Provider(api, "example_vm", &schema.Resource{
		CreateContext: createVM,
		ReadContext:   readVM,
		UpdateContext: updateVM,
		DeleteContext: deleteVM,

		Schema: map[string]*schema.Schema{
			"name":           {Type: schema.TypeString, Required: true},
			"initialization": initializationSchema(keys),
		},
	})
}
