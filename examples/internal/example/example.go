// Package example holds what the example providers have in common: how one is
// put together, and how its binary picks a variant. Nothing here bears on the
// bugs, and a resource copied into another provider needs none of it.
package example

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// Name is what every example calls its provider, so that one CLI configuration
// serves them all and one can open the state of another.
const Name = "example"

// File is where a provider that is run by hand keeps the API, relative to the
// directory of the configuration.
const File = "cloud.json"

// A Constructor makes one variant of an example's provider.
type Constructor func(api *cloud.Client) *schema.Provider

// Provider returns a provider of one resource, whose meta is api.
func Provider(api *cloud.Client, resourceType string, r *schema.Resource) *schema.Provider {
	return &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{resourceType: r},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return api, nil
		},
	}
}

// Variants are an example's providers by name. One must be named "fixed".
type Variants map[string]Constructor

// Chosen returns the variant that EXAMPLE_VARIANT names, or else the fixed one.
func (v Variants) Chosen() *schema.Provider {
	api := cloud.Open(File)
	if variant, ok := v[cmp.Or(os.Getenv("EXAMPLE_VARIANT"), "fixed")]; ok {
		return variant(api)
	}
	// A plugin that exits gets only a failed handshake reported.
	p := v["fixed"](api)
	p.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
		return nil, diag.Errorf("EXAMPLE_VARIANT must be one of: %s", strings.Join(slices.Sorted(maps.Keys(v)), ", "))
	}
	return p
}
