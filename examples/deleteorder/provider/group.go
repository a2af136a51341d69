package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func resourceGroup() *schema.Resource {
	member := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true, ValidateFunc: validation.StringIsNotEmpty},
	}}
	return customizediff.Attach(&schema.Resource{
		CreateContext: createGroup,
		ReadContext:   readGroup,
		UpdateContext: updateGroup,
		DeleteContext: deleteGroup,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"name":             {Type: schema.TypeString, Required: true, ForceNew: true, ValidateFunc: validation.StringIsNotEmpty},
			"must_have_member": {Type: schema.TypeBool, Optional: true},
			"member":           {Type: schema.TypeSet, Optional: true, Elem: member, Set: setutil.HashBlock(member, nil)},
			// Making member Computed would spare users this flag, but would hide
			// the removal of the last member block.
			"external_members": {
				Type:          schema.TypeBool,
				Optional:      true,
				ConflictsWith: []string{"member"},
				Description:   "Leave the members to example_membership resources.",
			},
		},
	})
}

func createGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group := expandGroup(d)
	if err := meta.(*firewall).api.CreateGroup(ctx, group); err != nil {
		return diag.Errorf("creating group: %s", err)
	}
	d.SetId(group.Name)
	return readGroup(ctx, d, meta)
}

func readGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group, err := meta.(*firewall).api.Group(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading group: %s", err)
	}
	var members []any
	if !d.Get("external_members").(bool) {
		for _, name := range group.Members {
			members = append(members, map[string]any{"name": name})
		}
	}
	return diag.FromErr(errors.Join(
		d.Set("name", group.Name),
		d.Set("must_have_member", group.MustHaveMember),
		d.Set("member", members),
	))
}

func updateGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := writeGroup(ctx, d, meta.(*firewall)); err != nil {
		d.Partial(true) // keeps the old state; a set is corrected by the next refresh
		return diag.Errorf("updating group: %s", err)
	}
	return readGroup(ctx, d, meta)
}

// writeGroup sends the whole planned list, not the difference from state, which
// is out of date once an address has been detached.
func writeGroup(ctx context.Context, d *schema.ResourceData, f *firewall) error {
	f.mu.Lock()
	defer f.mu.Unlock()

	group := expandGroup(d)
	if d.Get("external_members").(bool) {
		current, err := f.api.Group(ctx, d.Id())
		if err != nil {
			return err
		}
		group.Members = current.Members
	} else {
		delete(f.detached, d.Id()) // this list is complete, so nothing must be put back
	}
	return f.api.UpdateGroup(ctx, group)
}

func deleteGroup(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	f := meta.(*firewall)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := ignoreNotFound(f.api.DeleteGroup(ctx, d.Id())); err != nil {
		return diag.Errorf("deleting group: %s", err)
	}
	delete(f.detached, d.Id())
	return nil
}

func expandGroup(d *schema.ResourceData) cloud.Group {
	group := cloud.Group{Name: d.Get("name").(string), MustHaveMember: d.Get("must_have_member").(bool)}
	for _, member := range d.Get("member").(*schema.Set).List() {
		group.Members = append(group.Members, member.(map[string]any)["name"].(string))
	}
	return group
}
