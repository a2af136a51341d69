package example_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

func TestChosen(t *testing.T) {
	variant := func(resourceType string) example.Constructor {
		return func(api *cloud.Client) *schema.Provider {
			return example.Provider(api, resourceType, &schema.Resource{})
		}
	}
	variants := example.Variants{"fixed": variant("example_good"), "unfixed": variant("example_bad")}

	for _, tc := range []struct{ reason, value, want string }{
		{"the default is the fixed provider", "", "example_good"},
		{"a variant by name", "unfixed", "example_bad"},
		{"a typo must not pass for the bug", "unfxed", "EXAMPLE_VARIANT must be one of: fixed, unfixed"},
	} {
		t.Setenv("EXAMPLE_VARIANT", tc.value)
		p := variants.Chosen()
		got := p.Resources()[0].Name
		if diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(nil)); diags.HasError() {
			got = diags[0].Summary
		}
		if got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.reason, got, tc.want)
		}
	}
}
