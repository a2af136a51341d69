package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// V0 returns the provider's first release. It is here only to write old state:
// the upgrades need nothing from it.
func V0(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_machine", &schema.Resource{
		CreateContext: createV0,
		ReadContext:   readV0,
		DeleteContext: deleteMachine,

		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Required: true, ForceNew: true},
			"rack":      {Type: schema.TypeString, Optional: true, ForceNew: true},
			"os":        {Type: schema.TypeString, Required: true, ForceNew: true},
			"user_data": {Type: schema.TypeString, Optional: true, ForceNew: true},
		},
	})
}

func createV0(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, err := meta.(*cloud.Client).CreateMachine(ctx, cloud.Machine{
		Hostname:        d.Get("name").(string),
		CustomData:      d.Get("rack").(string),
		OperatingSystem: d.Get("os").(string),
		UserData:        d.Get("user_data").(string),
	})
	if err != nil {
		return diag.Errorf("creating machine: %s", err)
	}
	d.SetId(id)
	return readV0(ctx, d, meta)
}

func readV0(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	machine, err := meta.(*cloud.Client).Machine(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading machine: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("name", machine.Hostname),
		d.Set("rack", machine.CustomData),
		d.Set("os", machine.OperatingSystem),
		d.Set("user_data", machine.UserData),
	))
}
