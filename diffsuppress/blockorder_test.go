package diffsuppress_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestIgnoreBlockOrder(t *testing.T) {
	t.Parallel()
	upper := func(s *schema.Schema) { s.StateFunc = func(v any) string { return strings.ToUpper(v.(string)) } }
	pools := func(how diffsuppress.Blocks) *schema.Schema {
		how.Forms = map[string]equiv.Form{"hosts.*": equiv.IP, "labels.*": equiv.FoldCase}
		how.Unordered = []string{"hosts"}
		return blockWith(st.Fields{
			"name":    st.String(st.Computed),
			"version": st.String(),
			"tier":    st.String(upper),
			"size":    st.Int(st.DefaultFunc("3")),
			"hosts":   st.Strings(),
			"labels":  st.Map(),
		}, func(block *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreBlockOrder(block, how)
		})
	}
	runBoth(t, st.Fields{
		"whole": pools(diffsuppress.Blocks{}),
		"keyed": pools(diffsuppress.Blocks{
			Key:         "name",
			Matches:     map[string]equiv.Match{"version": equiv.PartialVersion},
			IgnoreExtra: serverOwned,
		}),
	}, []st.Row{
		{
			Reason: "forms and an unordered list inside",
			State:  `{"whole":[{"size":3,"hosts":["::1","::2"]},{"size":3,"tier":"GOLD","labels":{"k":"v"}}]}`,
			Config: `whole {; tier = "gold"; labels = { k = "V" }; }; whole { hosts = ["0::2", "::1"] }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "inner lists swapped",
			State:  `{"whole":[{"size":1,"hosts":["::1"]},{"size":2,"hosts":["::2"]}]}`,
			Config: `whole {; size = 1; hosts = ["::2"]; }; whole {; size = 2; hosts = ["::1"]; }`,
			Want:   plantest.Update("whole"),
		},
		{
			Reason: "back to a DefaultFunc",
			State:  `{"whole":[{"size":4}]}`, Config: `whole {}`, Want: plantest.Update("whole.0.size"),
		},
		{
			Reason: "by key, with a match",
			State:  `{"keyed":[{"name":"a","size":3,"version":"1.2.7"},{"name":"b","size":3,"version":"1.3.1"}]}`,
			Config: `keyed {; name = "b"; version = "1.3"; }; keyed {; name = "a"; version = "1.2"; }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "by key, values swapped",
			State:  `{"keyed":[{"name":"a","size":3,"version":"1.2.7"},{"name":"b","size":3,"version":"1.3.1"}]}`,
			Config: `keyed {; name = "b"; version = "1.2"; }; keyed {; name = "a"; version = "1.3"; }`,
			Want:   plantest.Update("keyed"),
		},
		{
			Reason: "a matched field is deleted",
			State:  `{"keyed":[{"name":"a","size":3,"version":"1.2.7"}]}`,
			Config: `keyed { name = "a" }`,
			Want:   plantest.Update("keyed.0.version"),
		},
		{
			Reason: "an unknown key",
			State:  `{"keyed":[{"name":"","size":3}]}`,
			Config: `keyed { name = unknown("a") }`,
			Want:   plantest.Update("keyed.0.name"),
		},
		{
			Reason: "the server's block",
			State:  `{"keyed":[{"name":"sys1","size":9},{"name":"a","size":3}]}`,
			Config: `keyed { name = "a" }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "the user's block is removed",
			State:  `{"keyed":[{"name":"sys1","size":9},{"name":"a","size":3}]}`, Want: plantest.Update("keyed"),
		},
	})
}

func TestIgnoreBlockOrderWithServerDefaults(t *testing.T) {
	t.Parallel()
	tasks := blockWith(st.Fields{"key": st.String(), "when": st.String(st.Suppress(diffsuppress.OmittedIs("success")))},
		func(block *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreBlockOrder(block, diffsuppress.Blocks{OmittedIs: map[string]any{"when": "success"}})
		})
	runBoth(t, st.Fields{"task": tasks}, []st.Row{
		{
			Reason: "reordered",
			State:  `{"task":[{"key":"a","when":"success"},{"key":"b","when":"failure"}]}`,
			Config: `task {; key = "b"; when = "failure"; }; task { key = "a" }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "another value is deleted",
			State:  `{"task":[{"key":"a","when":"success"},{"key":"b","when":"failure"}]}`,
			Config: `task { key = "b" }; task { key = "a" }`,
			Want:   plantest.Update("task"),
		},
	})
}
