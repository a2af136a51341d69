package provider

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

const idPrefix = "machines/"

func resourceMachine() *schema.Resource {
	image := &schema.Resource{Schema: map[string]*schema.Schema{
		"os":        {Type: schema.TypeString, Required: true, ForceNew: true},
		"user_data": {Type: schema.TypeString, Optional: true, ForceNew: true},
	}}
	return &schema.Resource{
		CreateContext: createMachine,
		ReadContext:   readMachine,
		DeleteContext: deleteMachine,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"hostname": {Type: schema.TypeString, Required: true, ForceNew: true},
			"rack":     {Type: schema.TypeInt, Optional: true, ForceNew: true},
			"image":    {Type: schema.TypeList, Required: true, ForceNew: true, MaxItems: 1, Elem: image},
		},
	}
}

func createMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	machine := cloud.Machine{
		Hostname:        d.Get("hostname").(string),
		OperatingSystem: d.Get("image.0.os").(string),
		UserData:        d.Get("image.0.user_data").(string),
	}
	if rack, ok := d.GetOk("rack"); ok {
		machine.CustomData = strconv.Itoa(rack.(int))
	}
	id, err := meta.(*cloud.Client).CreateMachine(ctx, machine)
	if err != nil {
		return diag.Errorf("creating machine: %s", err)
	}
	d.SetId(idPrefix + id)
	return readMachine(ctx, d, meta)
}

func readMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, ok := strings.CutPrefix(d.Id(), idPrefix)
	machine, err := meta.(*cloud.Client).Machine(ctx, id)
	if !ok || errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading machine: %s", err)
	}
	rack := 0
	if text := strings.TrimSpace(machine.CustomData); text != "" {
		if rack, err = strconv.Atoi(text); err != nil {
			return diag.Errorf("reading machine: its rack is not a number")
		}
	}
	return diag.FromErr(errors.Join(
		d.Set("hostname", machine.Hostname),
		d.Set("rack", rack),
		d.Set("image", []any{map[string]any{"os": machine.OperatingSystem, "user_data": machine.UserData}}),
	))
}

func deleteMachine(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*cloud.Client).DeleteMachine(ctx, strings.TrimPrefix(d.Id(), idPrefix))
	if err != nil && !errors.Is(err, cloud.ErrNotFound) {
		return diag.Errorf("deleting machine: %s", err)
	}
	return nil
}
