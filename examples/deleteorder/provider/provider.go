// Package provider manages a firewall's addresses and groups.
//
// When one change drops an address from the configuration and from its group,
// Terraform deletes the address before it updates the group, and the firewall
// refuses. No provider can change that order. This one explains the refusal
// (address.go), offers membership as a resource (membership.go) and, if asked
// to, takes the address out of its groups itself (detach.go).
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// New returns the provider with every remedy.
func New(api *cloud.Client) *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			// Off by default: it edits groups that the plan does not show, which
			// may belong to someone else.
			"detach_on_delete": {
				Type:        schema.TypeBool,
				Optional:    true,
				Description: "Take an address out of its groups before deleting it.",
			},
		},
		ResourcesMap: map[string]*schema.Resource{
			"example_address":    resourceAddress(),
			"example_group":      resourceGroup(),
			"example_membership": resourceMembership(),
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return &firewall{
				api:            api,
				detachOnDelete: d.Get("detach_on_delete").(bool),
				detached:       map[string][]string{},
			}, nil
		},
	}
}
