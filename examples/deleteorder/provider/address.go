package provider

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

func resourceAddress() *schema.Resource {
	return customizediff.Attach(&schema.Resource{
		CreateContext: createAddress,
		ReadContext:   readAddress,
		UpdateContext: updateAddress,
		DeleteContext: deleteAddress,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Required: true, ForceNew: true, ValidateFunc: validation.StringIsNotEmpty},
			"subnet":    {Type: schema.TypeString, Required: true},
			"interface": {Type: schema.TypeString, Optional: true, ForceNew: true},
		},
	})
}

func createAddress(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	f := meta.(*firewall)
	address := cloud.Address{
		Name:      d.Get("name").(string),
		Subnet:    d.Get("subnet").(string),
		Interface: d.Get("interface").(string),
	}
	if err := f.api.CreateAddress(ctx, address); err != nil {
		return diag.Errorf("creating address: %s", err)
	}
	d.SetId(address.Name)

	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.reattach(ctx, address.Name); err != nil {
		return diag.FromErr(err)
	}
	return readAddress(ctx, d, meta)
}

func readAddress(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	address, err := meta.(*firewall).api.Address(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading address: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("name", address.Name),
		d.Set("subnet", address.Subnet),
		d.Set("interface", address.Interface),
	))
}

func updateAddress(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := meta.(*firewall).api.SetSubnet(ctx, d.Id(), d.Get("subnet").(string)); err != nil {
		d.Partial(true) // or state would record the change as made
		return diag.Errorf("updating address: %s", err)
	}
	return readAddress(ctx, d, meta)
}

func deleteAddress(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	f := meta.(*firewall)
	if f.detachOnDelete {
		return diag.FromErr(f.detachAndDelete(ctx, d.Id()))
	}
	err := ignoreNotFound(f.api.DeleteAddress(ctx, d.Id()))
	if err == nil {
		return nil
	}
	// The API does not say why it refuses, so look for the usual cause.
	if groups, _ := f.groupsHolding(ctx, d.Id()); len(groups) > 0 && errors.Is(err, cloud.ErrInternal) {
		return stillInGroups(d.Id(), groups)
	}
	return diag.Errorf("deleting address: %s", err)
}

const remedies = `Terraform deletes an address before it updates the groups that held it. Do one of these:
  - Apply twice: first take the address out of the groups, then delete it.
  - Use example_membership resources in place of member blocks.
  - Put the address back, apply create_before_destroy to it, then drop it.
  - Set detach_on_delete = true in the provider block.`

func stillInGroups(address string, groups []cloud.Group) diag.Diagnostics {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = strconv.Quote(g.Name)
	}
	return diag.Diagnostics{{
		Severity: diag.Error,
		Summary:  fmt.Sprintf("Address %q is still a member of %s", address, strings.Join(names, ", ")),
		Detail:   remedies,
	}}
}
