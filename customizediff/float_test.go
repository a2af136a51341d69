package customizediff_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestFloat32_OnFloatAttribute(t *testing.T) {
	t.Parallel()
	rounded := st.Suppress(diffsuppress.By(equiv.Float32))
	const remote = 0.10000000149011612
	for _, test := range []struct {
		name     string
		v        *schema.Schema
		response any
		// config and state have a verb for the number.
		config, state string
	}{
		{"top level", st.Float(rounded, st.ForceNew), remote, `v = %s`, `{"v":%s}`},
		{"list of floats", st.List(st.Float(), rounded, st.ForceNew), []any{remote}, `v = [%s]`, `{"v":[%s]}`},
		{"set of floats", st.List(st.Float(), st.AsSet, rounded, st.ForceNew), []any{remote}, `v = [%s]`, `{"v":[%s]}`},
		{"elements of a set", st.List(st.Float(rounded), st.AsSet, st.ForceNew), []any{remote}, `v = [%s]`, `{"v":[%s]}`},
		{"list of blocks", st.Blocks(st.Fields{"n": st.Float(rounded, st.ForceNew)}), []any{object{"n": remote}}, `v { n = %s }`, `{"v":[{"n":%s}]}`},
		{"set of blocks", st.Blocks(st.Fields{"n": st.Float(rounded, st.ForceNew)}, st.AsSet), []any{object{"n": remote}}, `v { n = %s }`, `{"v":[{"n":%s}]}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			read := func(d *schema.ResourceData) error { return d.Set("v", test.response) }
			api := &recorder{read: read, respond: read}
			config := fmt.Sprintf(test.config, "0.1")
			st.Play(t, api.attach(test.v),
				st.Step(config, plantest.Create(), fmt.Sprintf(test.state, "0.1")),
				plantest.Step{Import: "one", Want: plantest.NoChange()},
				st.Step(config+`; other = "x"`, plantest.Update("other"), ""),
				plantest.Step{Config: fmt.Sprintf(test.config, "0.1000001"), Want: plantest.Replace(), PlanOnly: true},
			)
		})
	}
}
