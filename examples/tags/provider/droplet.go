package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// resourceDroplet works the same whether tags is a list or a set. list.go and
// set.go each complete it.
func resourceDroplet(tags *schema.Schema) *schema.Resource {
	return &schema.Resource{
		CreateContext: createDroplet,
		ReadContext:   readDroplet,
		UpdateContext: updateDroplet,
		DeleteContext: deleteDroplet,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true},
			"tags": tags,
		},
	}
}

func createDroplet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, err := meta.(*cloud.Client).CreateDroplet(ctx, cloud.Droplet{
		Name: d.Get("name").(string),
		Tags: setutil.Slice[string](d.Get("tags")),
	})
	if err != nil {
		return diag.Errorf("creating droplet: %s", err)
	}
	d.SetId(id)
	return readDroplet(ctx, d, meta)
}

func readDroplet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	droplet, err := meta.(*cloud.Client).Droplet(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading droplet: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("name", droplet.Name),
		d.Set("tags", droplet.Tags),
	))
}

func updateDroplet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := sendChanges(ctx, d, meta.(*cloud.Client)); err != nil {
		d.Partial(true) // keeps the old state; a set is corrected by the next refresh
		return diag.Errorf("updating droplet: %s", err)
	}
	return readDroplet(ctx, d, meta)
}

func sendChanges(ctx context.Context, d *schema.ResourceData, api *cloud.Client) error {
	added, removed := setutil.Changes[string](d, "tags")
	for _, tag := range added {
		if err := api.Tag(ctx, d.Id(), tag); err != nil {
			return err
		}
	}
	for _, tag := range removed {
		if err := api.Untag(ctx, d.Id(), tag); err != nil {
			return err
		}
	}
	if d.HasChange("name") {
		return api.RenameDroplet(ctx, d.Id(), d.Get("name").(string))
	}
	return nil
}

func deleteDroplet(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*cloud.Client).DeleteDroplet(ctx, d.Id())
	if err != nil && !errors.Is(err, cloud.ErrNotFound) {
		return diag.Errorf("deleting droplet: %s", err)
	}
	return nil
}
