package provider

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
)

// A membership is destroyed, never updated, and Terraform destroys a resource
// before those that it depends on. That is the order that the firewall needs.
//
// It takes ids because an id is unknown while its resource is being replaced,
// so the membership is replaced with it. A name would stay known.
func resourceMembership() *schema.Resource {
	return customizediff.Attach(&schema.Resource{
		CreateContext: createMembership,
		ReadContext:   readMembership,
		DeleteContext: deleteMembership,
		Importer:      &schema.ResourceImporter{StateContext: importMembership},

		Schema: map[string]*schema.Schema{
			"group_id":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"address_id": {Type: schema.TypeString, Required: true, ForceNew: true},
		},
	})
}

func createMembership(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group, address := d.Get("group_id").(string), d.Get("address_id").(string)
	f := meta.(*firewall)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.addMember(ctx, group, address); err != nil {
		return diag.Errorf("creating membership: %s", err)
	}
	d.SetId(url.PathEscape(group) + "/" + url.PathEscape(address))
	return nil
}

func readMembership(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	group, err := meta.(*firewall).api.Group(ctx, d.Get("group_id").(string))
	if ignoreNotFound(err) != nil {
		return diag.Errorf("reading membership: %s", err)
	}
	if !slices.Contains(group.Members, d.Get("address_id").(string)) {
		d.SetId("")
	}
	return nil
}

func deleteMembership(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	f := meta.(*firewall)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.removeMember(ctx, d.Get("group_id").(string), d.Get("address_id").(string)); err != nil {
		return diag.Errorf("deleting membership: %s", err)
	}
	return nil
}

func importMembership(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
	group, address, _ := strings.Cut(d.Id(), "/")
	group, groupErr := url.PathUnescape(group)
	address, addressErr := url.PathUnescape(address)
	if groupErr != nil || addressErr != nil || group == "" || address == "" {
		return nil, errors.New("the id of a membership is GROUP/ADDRESS, each escaped as in a URL")
	}
	return []*schema.ResourceData{d}, errors.Join(d.Set("group_id", group), d.Set("address_id", address))
}
