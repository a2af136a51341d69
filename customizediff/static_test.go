package customizediff_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var createOnly = st.Suppress(diffsuppress.IgnoreAfterCreate)

func TestStaticForceNewOnCollectionsInAnUnorderedList(t *testing.T) {
	t.Parallel()
	r := attach(st.Fields{"v": st.Blocks(st.Fields{
		"name": st.String(), "size": st.Int(),
		"zones": st.Strings(st.AsSet, st.ForceNew),
		"boot":  st.Blocks(st.Fields{"note": st.String()}, st.ForceNew),
		"keys":  st.Blocks(st.Fields{"key": st.String(st.ForceNew)}, st.AsSet),
	}, unordered)})
	const state = `{"v":[{"name":"a","size":0,"zones":["p"],"boot":[{"note":"n"}],"keys":[{"key":"k"}]},{"name":"b","size":0,"zones":[],"boot":[],"keys":[]}]}`
	moved := func(fields string) string { return `v {; name = "b"; size = 1; }; v {; name = "a"; ` + fields + `; }` }
	rows := []st.Row{
		{Reason: "a move beside an edit", Config: moved(`zones = ["p"]; boot { note = "n" }; keys { key = "k" }`), Want: plantest.Update("v")},
		{Reason: "an edit inside the counted block", Config: moved(`zones = ["p"]; boot { note = "m" }; keys { key = "k" }`), Want: plantest.Update("v")},
		{Reason: "another element", Config: moved(`zones = ["q"]; boot { note = "n" }; keys { key = "k" }`), Want: plantest.Replace()},
		{Reason: "an unknown set", Config: moved(`zones = unknown(["q"]); boot { note = "n" }; keys { key = "k" }`), Want: plantest.Replace()},
		{Reason: "another count", Config: moved(`zones = ["p"]; keys { key = "k" }`), Want: plantest.Replace()},
		{Reason: "another field in the set", Config: moved(`zones = ["p"]; boot { note = "n" }; keys { key = "l" }`), Want: plantest.Replace()},
		{Reason: "the block that has them goes", Config: `v { name = "b" }`, Want: plantest.Replace()},
	}
	for i := range rows {
		rows[i].State = state
	}
	st.Run(t, r, rows)
}

func TestStaticForceNewBesideAHelperInASet(t *testing.T) {
	t.Parallel()
	for name, helper := range map[string]st.Option{"IgnoreAfterCreate": createOnly, "Matching": st.Suppress(diffsuppress.Matching(equiv.NameOrPath))} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const state = `{"v":[{"name":"a","image":"images/x"}]}`
			st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "image": st.String(st.ForceNew, helper)}, st.AsSet)}), []st.Row{
				{Reason: "a new block without the field", State: state, Config: `v {; name = "a"; image = "x"; }; v { name = "b" }`, Want: plantest.Update("v")},
				{Reason: "a new block with it", State: state, Config: `v {; name = "a"; image = "x"; }; v { image = "y" }`, Want: plantest.Replace()},
				{Reason: "another block in its place", State: state, Config: `v {; name = "b"; image = "x"; }`, Want: plantest.Replace()},
				{Reason: "it goes", State: state, Want: plantest.Replace()},
			})
		})
	}
}

func TestStaticForceNewOnAServerDefault(t *testing.T) {
	t.Parallel()
	const state = `{"v":[{"name":"a","tier":4}]}`
	st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "tier": st.Int(st.ForceNew, st.Suppress(diffsuppress.OmittedIs(4)))})}), []st.Row{
		{Reason: "a new block omits it", State: state, Config: `v { name = "a" }; v { name = "b" }`, Want: plantest.Update("v.1")},
		{Reason: "a new block sets it", State: state, Config: `v { name = "a" }; v { tier = 5 }`, Want: plantest.Replace()},
		{Reason: "it returns to the default", State: `{"v":[{"name":"a","tier":0}]}`, Config: `v { name = "a" }`, Want: plantest.Replace()},
	})
}

func TestStaticForceNewWaitsForAnUnknownSibling(t *testing.T) {
	t.Parallel()
	const state = `{"flag":true,"v":9}`
	r := attach(st.Fields{"v": st.Int(st.ForceNew, st.Suppress(diffsuppress.IgnoreWhile("flag", true)))})
	for name, r := range map[string]*schema.Resource{"once": r, "twice": attach(r.Schema)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			st.Run(t, r, []st.Row{
				{Reason: "unknown", State: state, Config: `v = 1; flag = unknown(true)`, Want: plantest.Update("flag", "v"), PlanOnly: true},
				{Reason: "on", State: state, Config: `v = 1; flag = true`, Want: plantest.NoChange()},
				{Reason: "off", State: state, Config: `v = 1`, Want: plantest.Replace("v")},
			})
		})
	}
}
