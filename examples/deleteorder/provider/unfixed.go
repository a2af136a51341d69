package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// Unfixed returns the provider with the bug. Do not copy it. Its
// Delete passes on the API's bare 500, and it has no membership resource.
func Unfixed(api *cloud.Client) *schema.Provider {
	p := New(api)
	delete(p.ResourcesMap, "example_membership")
	p.ResourcesMap["example_address"].DeleteContext = func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(api.DeleteAddress(ctx, d.Id()))
	}
	return p
}
