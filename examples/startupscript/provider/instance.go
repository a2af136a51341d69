package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// The attribute and the map key are one field of the API. Another script in the
// attribute replaces the instance; another in the map updates it.
var startupScript = customizediff.KeyAlias{
	Attribute: "metadata_startup_script",
	Map:       "metadata",
	Key:       "startup-script",
}

func resourceInstance() *schema.Resource {
	return customizediff.Attach(&schema.Resource{
		CreateContext: createInstance,
		ReadContext:   readInstance,
		UpdateContext: updateInstance,
		DeleteContext: deleteInstance,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
			"metadata": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			// No ForceNew: it would also replace when the same text moves to the map.
			"metadata_startup_script": {Type: schema.TypeString, Optional: true},
		},
	}, startupScript)
}

func createInstance(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, err := meta.(*cloud.Client).CreateInstance(ctx, cloud.Instance{
		Name:     d.Get("name").(string),
		Metadata: startupScript.Merged(d),
	})
	if err != nil {
		return diag.Errorf("creating instance: %s", err)
	}
	d.SetId(id)
	return readInstance(ctx, d, meta)
}

func readInstance(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	instance, err := meta.(*cloud.Client).Instance(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading instance: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("name", instance.Name),
		startupScript.Set(d, instance.Metadata),
	))
}

func updateInstance(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := meta.(*cloud.Client).SetMetadata(ctx, d.Id(), startupScript.Merged(d)); err != nil {
		d.Partial(true) // or state would record the change as made
		return diag.Errorf("updating instance: %s", err)
	}
	return readInstance(ctx, d, meta)
}

func deleteInstance(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*cloud.Client).DeleteInstance(ctx, d.Id())
	if err != nil && !errors.Is(err, cloud.ErrNotFound) {
		return diag.Errorf("deleting instance: %s", err)
	}
	return nil
}
