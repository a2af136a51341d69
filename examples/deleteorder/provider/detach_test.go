package provider

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
)

// A group that no longer refers to an address may be applied at any time, also
// between the two halves of that address's replacement. No CLI can be made to
// pick that moment.
func TestGroupAppliedDuringAReplacement(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		reason   string
		external bool
		want     []string
	}{
		{"a group that lists its members has dropped this one", false, nil},
		{"a group that does not list them has said nothing of it", true, []string{"db"}},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			ctx, api := t.Context(), exampletest.API(t)
			f := &firewall{api: api, detached: map[string][]string{}}
			exampletest.Must(t, api.CreateAddress(ctx, cloud.Address{Name: "db"}))
			exampletest.Must(t, api.CreateGroup(ctx, cloud.Group{Name: "servers", Members: []string{"db"}}))
			group := schema.TestResourceDataRaw(t, resourceGroup().Schema, map[string]any{"name": "servers", "external_members": tc.external})
			group.SetId("servers")
			address := schema.TestResourceDataRaw(t, resourceAddress().Schema, map[string]any{"name": "db"})

			exampletest.Must(t, f.detachAndDelete(ctx, "db"))
			if diags := append(updateGroup(ctx, group, f), createAddress(ctx, address, f)...); diags.HasError() {
				t.Fatal(diags)
			}

			got, err := api.Group(ctx, "servers")
			exampletest.Must(t, err)
			if !slices.Equal(got.Members, tc.want) {
				t.Errorf("members %q, want %q", got.Members, tc.want)
			}
		})
	}
}
