package sdkv2_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

func TestObserveSuppressors(t *testing.T) {
	t.Parallel()
	plain := func(_, oldValue, _ string, _ *schema.ResourceData) bool { return oldValue == "suppress" }
	declared := sdkv2.DeclareExemption(sdkv2.ExemptDeletion, plain)
	observed, other := &schema.ResourceData{}, &schema.ResourceData{}
	for _, c := range []struct {
		name     string
		suppress schema.SchemaDiffSuppressFunc
		oldValue string
		d        *schema.ResourceData
		expected sdkv2.Observation
	}{
		{"declared and suppressed", declared, "suppress", observed, sdkv2.Observation{Exemption: sdkv2.ExemptDeletion, ReadsData: true}},
		{"declared twice", sdkv2.DeclareExemption(sdkv2.ExemptUnknown, declared), "suppress", observed, sdkv2.Observation{Exemption: sdkv2.ExemptDeletion | sdkv2.ExemptUnknown, ReadsData: true}},
		{"declared but not suppressed", declared, "other", observed, sdkv2.Observation{ReadsData: true}},
		{"suppressed but not declared", plain, "suppress", observed, sdkv2.Observation{}},
		{"in another plan", declared, "suppress", other, sdkv2.Observation{}},
	} {
		var suppressed bool
		actual := sdkv2.ObserveSuppressors(observed, func() { suppressed = c.suppress("k", c.oldValue, "", c.d) })
		if actual != c.expected || suppressed != (c.oldValue == "suppress") {
			t.Errorf("%s: expected %+v, got %+v and suppressed = %t", c.name, c.expected, actual, suppressed)
		}
	}
}
