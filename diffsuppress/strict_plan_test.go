package diffsuppress_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// These are the cases that docs/sdk.md gives for EnableLegacyTypeSystemPlanErrors.
func TestEnableLegacyTypeSystemPlanErrors(t *testing.T) {
	t.Parallel()
	invalidPlan := plantest.Error("invalid plan")
	block := &schema.Resource{Schema: st.Fields{"days": st.Int()}}
	for _, test := range []struct {
		name          string
		v             *schema.Schema
		state, config string
		expected      plantest.Outcome
	}{
		{"form", st.String(st.Suppress(diffsuppress.FoldCase)), `{"v":"a"}`, `v = "A"`, plantest.NoChange()},
		{"order", st.Strings(st.Suppress(diffsuppress.IgnoreOrder)), `{"v":["a","b"]}`, `v = ["b","a"]`, plantest.NoChange()},
		{"omitted argument", st.String(st.Suppress(diffsuppress.OmittedIs("a"))), `{"v":"a"}`, ``, invalidPlan},
		{"argument that state lacks", st.String(st.Suppress(diffsuppress.IgnoreAfterCreate)), `{}`, `v = "a"`, invalidPlan},
		{"omitted block", st.Blocks(block.Schema, st.Single, st.Suppress(diffsuppress.OmittedBlockIsZero(block))), `{"v":[{"days":0}]}`, ``, invalidPlan},
		{"part of a map", st.Map(st.Suppress(diffsuppress.IgnoreKeys("owner"))), `{"v":{"k":"1","owner":"x"}}`, `v = {k = "2"}`, invalidPlan},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			r := &schema.Resource{Schema: st.Fields{"v": test.v}, EnableLegacyTypeSystemPlanErrors: true}
			plantest.Run(t, plantest.Case{Resource: customizediff.Attach(r), Steps: []plantest.Step{
				{State: test.state, Config: test.config, PlanOnly: true, Want: test.expected},
			}})
		})
	}
}
