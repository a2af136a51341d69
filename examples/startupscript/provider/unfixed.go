package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// Unfixed returns the provider with the bugs. Do not copy it. The
// attribute is ForceNew and Read always puts the script there, so a user of the
// map key has the instance replaced on every apply. ConflictsWith cannot name a
// map key, so a configuration with both spellings is accepted and one is lost.
func Unfixed(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_instance", &schema.Resource{
		CreateContext: createInstance,
		ReadContext:   readIntoAttribute,
		UpdateContext: updateInstance,
		DeleteContext: deleteInstance,

		Schema: map[string]*schema.Schema{
			"name":                    {Type: schema.TypeString, Required: true, ForceNew: true},
			"metadata":                {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"metadata_startup_script": {Type: schema.TypeString, Optional: true, ForceNew: true},
		},
	})
}

func readIntoAttribute(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	instance, err := meta.(*cloud.Client).Instance(ctx, d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	script := instance.Metadata["startup-script"]
	delete(instance.Metadata, "startup-script")
	return diag.FromErr(errors.Join(
		d.Set("metadata_startup_script", script),
		d.Set("metadata", instance.Metadata),
	))
}
