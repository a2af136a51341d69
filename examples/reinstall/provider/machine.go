package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// One rule decides for both the plan and Update, so the two cannot disagree.
var reinstall = customizediff.Reinstall{
	Enabled: "reinstall.0.enabled",
	On:      []string{"operating_system", "user_data", "custom_data"},
	Also: map[string]customizediff.Condition{
		"ipxe_script_url": customizediff.Equals("reinstall.0.on_ipxe_change", true),
	},
	Allowed:   "allow_changes",
	Recompute: []string{"installs"},
}

func resourceMachine() *schema.Resource {
	return customizediff.Attach(&schema.Resource{
		CreateContext: createMachine,
		ReadContext:   readMachine,
		UpdateContext: updateMachine,
		DeleteContext: deleteMachine,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		Schema:        machineSchema(),
	}, reinstall)
}

func machineSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"hostname": {Type: schema.TypeString, Required: true},

		// No ForceNew on these three: it would overrule the flag.
		"operating_system": {Type: schema.TypeString, Required: true},
		"user_data":        {Type: schema.TypeString, Optional: true},
		"custom_data":      {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.JSON},

		"ipxe_script_url": {Type: schema.TypeString, Optional: true},
		"installs":        {Type: schema.TypeInt, Computed: true},

		"reinstall": {
			Type:     schema.TypeList,
			Optional: true,
			MaxItems: 1,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"enabled":        {Type: schema.TypeBool, Optional: true},
				"on_ipxe_change": {Type: schema.TypeBool, Optional: true},
			}},
		},
		"allow_changes": {
			Type:        schema.TypeList,
			Optional:    true,
			Description: "Attributes that may change with neither a reinstall nor a replacement.",
			Elem: &schema.Schema{
				Type:         schema.TypeString,
				ValidateFunc: validation.StringInSlice([]string{"user_data", "custom_data"}, false),
			},
		},
	}
}

func createMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, err := meta.(*cloud.Client).CreateMachine(ctx, expandMachine(d))
	if err != nil {
		return diag.Errorf("creating machine: %s", err)
	}
	d.SetId(id)
	return readMachine(ctx, d, meta)
}

func readMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	machine, err := meta.(*cloud.Client).Machine(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading machine: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("hostname", machine.Hostname),
		d.Set("operating_system", machine.OperatingSystem),
		d.Set("user_data", machine.UserData),
		d.Set("custom_data", machine.CustomData),
		d.Set("ipxe_script_url", machine.IPXEScriptURL),
		d.Set("installs", machine.Installs),
	))
}

func updateMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	api := meta.(*cloud.Client)
	send := api.UpdateMachine
	if reinstall.Needed(d) {
		send = api.ReinstallMachine
	}
	if err := send(ctx, d.Id(), expandMachine(d)); err != nil {
		d.Partial(true) // or state would record the change as made
		return diag.Errorf("updating machine: %s", err)
	}
	return readMachine(ctx, d, meta)
}

func deleteMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*cloud.Client).DeleteMachine(ctx, d.Id())
	if err != nil && !errors.Is(err, cloud.ErrNotFound) {
		return diag.Errorf("deleting machine: %s", err)
	}
	return nil
}

func expandMachine(d *schema.ResourceData) cloud.Machine {
	return cloud.Machine{
		Hostname:        d.Get("hostname").(string),
		OperatingSystem: d.Get("operating_system").(string),
		UserData:        d.Get("user_data").(string),
		CustomData:      d.Get("custom_data").(string),
		IPXEScriptURL:   d.Get("ipxe_script_url").(string),
	}
}
