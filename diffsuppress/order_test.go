package diffsuppress_test

import (
	"fmt"
	"testing"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var anyOrder = st.Suppress(diffsuppress.IgnoreOrder)

func TestIgnoreOrder(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"v":      st.Strings(anyOrder),
		"fixed":  st.Strings(anyOrder, st.ForceNew),
		"ports":  st.List(st.Int(), anyOrder),
		"ratios": st.List(st.Float(), anyOrder),
		"hosts":  st.Strings(st.Suppress(diffsuppress.IgnoreOrderBy(equiv.IP))),
		"rows":   st.List(st.Strings(anyOrder)),
		"text":   st.String(anyOrder),
	}, []st.Row{
		{Reason: "reordered", State: `{"v":["a","b","c"]}`, Config: `v = ["c", "a", "b"]`, Want: plantest.NoChange()},
		{
			Reason: "reordered beside a real change",
			State:  `{"v":["a","b"]}`,
			Config: `v = ["b", "a"]; other = "x"`,
			Want:   plantest.Update("other"),
			After:  `{"v":["a","b"]}`,
		},
		{
			Reason: "added in front",
			State:  `{"v":["a","b","c"]}`,
			Config: `v = ["d", "a", "b", "c"]`,
			Want:   plantest.Update("v"),
			After:  `{"v":["d","a","b","c"]}`,
		},
		{
			Reason: "removed",
			State:  `{"v":["a","b","c"]}`, Config: `v = ["b", "a"]`, Want: plantest.Update("v"), After: `{"v":["b","a"]}`,
		},
		{
			Reason: "repeats count",
			State:  `{"v":["a","b","b"]}`,
			Config: `v = ["a", "a", "b"]`,
			Want:   plantest.Update("v"),
			After:  `{"v":["a","a","b"]}`,
		},
		{Reason: "emptied", State: `{"v":["a","b","c"]}`, Config: `v = []`, Want: plantest.Update("v"), After: `{"v":[]}`},
		{Reason: "deleted", State: `{"v":["a","b","c"]}`, Want: plantest.Update("v")},
		{
			Reason: "an unknown element",
			State:  `{"v":["a",""]}`, Config: `v = [unknown("c"), "a"]`, Want: plantest.Update("v"), After: `{"v":["c","a"]}`,
		},
		{
			Reason: "an unknown that proves to be a reorder",
			State:  `{"v":["a","b"]}`, Config: `v = unknown(["b", "a"])`, Want: plantest.Update("v"), After: `{"v":["a","b"]}`,
		},
		{Reason: "null against empty", State: `{"fixed":null}`, Config: `fixed = []`, Want: plantest.NoChange()},
		{Reason: "emptied under ForceNew", State: `{"fixed":["a"]}`, Config: `fixed = []`, Want: plantest.Replace("fixed")},
		{Reason: "ints", State: `{"ports":[80,443]}`, Config: `ports = [443, 80]`, Want: plantest.NoChange()},
		{Reason: "floats", State: `{"ratios":[0.1,2]}`, Config: `ratios = [2, 0.1]`, Want: plantest.NoChange()},
		{
			Reason: "under a form",
			State:  `{"hosts":["::1","::2","x"]}`, Config: `hosts = ["x", "0::2", "0::1"]`, Want: plantest.NoChange(),
		},
		{
			Reason: "a repeat under a form",
			State:  `{"hosts":["::1","::2"]}`, Config: `hosts = ["::1", "0::1"]`, Want: plantest.Update("hosts"),
		},
		{
			Reason: "texts that do not parse",
			State:  `{"hosts":["x","::1"]}`, Config: `hosts = ["::1", "y"]`, Want: plantest.Update("hosts"),
		},
		{
			Reason: "the inner lists of a list",
			State:  `{"rows":[["a","b"],["c"]]}`, Config: `rows = [["b", "a"], ["c"]]`, Want: plantest.NoChange(),
		},
		{
			Reason: "the outer list of those",
			State:  `{"rows":[["a"],["c"]]}`, Config: `rows = [["c"], ["a"]]`, Want: plantest.Update("rows"),
		},
		{Reason: "not a list", State: `{"text":"ab"}`, Config: `text = "ba"`, Want: plantest.Update("text")},
	}, "text")
}

// The same keys reach a suppressor on the outer list and one on the inner.
func TestIgnoreOrderKnowsWhichListItIsOn(t *testing.T) {
	t.Parallel()
	const state = `{"grant":[{"group":"g1","roles":["read","write"]},{"group":"g2","roles":["read"]}]}`
	grants := func(first, second string) string { return "grant {; " + first + "; }; grant {; " + second + "; }" }
	const g1, g1Reordered, g2 = `group = "g1"; roles = ["read", "write"]`, `group = "g1"; roles = ["write", "read"]`, `group = "g2"; roles = ["read"]`
	edits := []struct {
		reason, config               string
		needsOuter, needsInner, real bool
	}{
		{reason: "blocks reordered", config: grants(g2, g1), needsOuter: true},
		{reason: "roles reordered", config: grants(g1Reordered, g2), needsInner: true},
		{reason: "both reordered", config: grants(g2, g1Reordered), needsOuter: true, needsInner: true},
		{reason: "roles swapped", config: grants(`group = "g1"; roles = ["read"]`, `group = "g2"; roles = ["read", "write"]`), real: true},
	}
	for _, on := range []struct{ outer, inner bool }{{true, false}, {false, true}, {true, true}} {
		roles := st.Strings()
		grant := st.Blocks(st.Fields{"group": st.String(), "roles": roles})
		if on.outer {
			grant.DiffSuppressFunc = diffsuppress.Any(diffsuppress.IgnoreOrder)
		}
		if on.inner {
			roles.DiffSuppressFunc = diffsuppress.IgnoreOrder
		}
		var rows []st.Row
		for _, edit := range edits {
			row := st.Row{Reason: fmt.Sprintf("%+v/%s", on, edit.reason), State: state, Config: edit.config, Want: plantest.NoChange()}
			if edit.real || edit.needsOuter && !on.outer || edit.needsInner && !on.inner {
				row.Want = plantest.Update("grant")
			}
			rows = append(rows, row)
		}
		runBoth(t, st.Fields{"grant": grant}, rows)
	}
}

func TestIgnoreOrderReadsTheBlocksSchema(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"rule": st.Blocks(st.Fields{
			"name":  st.String(),
			"mode":  st.String(st.Default("fast")),
			"zone":  st.String(st.Computed),
			"etag":  st.String(st.ComputedOnly),
			"note":  st.String(st.Suppress(diffsuppress.TrimSpace)),
			"hosts": st.Strings(st.Suppress(diffsuppress.FoldCase)),
			"doc":   st.String(st.Suppress(diffsuppress.JSON)),
			"tags":  st.Map(),
			"ports": st.List(st.Int(), st.AsSet),
		}, anyOrder),
		"lazy": st.Blocks(st.Fields{"name": st.String(), "on": st.Bool(st.Default(true))}, st.Lazy, anyOrder),
		"a":    st.Blocks(st.Fields{"b": st.Blocks(st.Fields{"keys": st.Strings(anyOrder)})}),
	}, []st.Row{
		{
			Reason: "defaults and computed fields",
			State:  `{"rule":[{"name":"a","mode":"fast","zone":"z1","etag":"1"},{"name":"b","mode":"fast","zone":"z2","etag":"2"}]}`,
			Config: `rule { name = "b" }; rule { name = "a" }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "a field goes back to its default",
			State:  `{"rule":[{"name":"a","mode":"slow"},{"name":"b","mode":"fast"}]}`,
			Config: `rule { name = "b" }; rule { name = "a" }`,
			Want:   plantest.Update("rule"),
		},
		{
			Reason: "a computed field is set",
			State:  `{"rule":[{"name":"a","mode":"fast","zone":"z1"},{"name":"b","mode":"fast","zone":"z2"}]}`,
			Config: `rule {; name = "b"; zone = "z1"; }; rule { name = "a" }`,
			Want:   plantest.Update("rule"),
		},
		{
			Reason: "a field is deleted",
			State:  `{"rule":[{"name":"a","mode":"fast","note":"x"},{"name":"b","mode":"fast"}]}`,
			Config: `rule { name = "b" }; rule { name = "a" }`,
			Want:   plantest.Update("rule"),
		},
		{
			Reason: "the fields' own suppressors",
			State:  `{"rule":[{"mode":"fast","note":"x","hosts":["h"],"doc":"[1]"},{"name":"b","mode":"fast"}]}`,
			Config: `rule { name = "b" }; rule {; note = "x "; hosts = ["H"]; doc = "[ 1 ]"; }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "maps and sets",
			State:  `{"rule":[{"mode":"fast","tags":{"k":"v"}},{"mode":"fast","ports":[1,2]}]}`,
			Config: `rule { ports = [2, 1] }; rule { tags = { k = "v" } }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "a map value differs",
			State:  `{"rule":[{"mode":"fast","tags":{"k":"v"}},{"mode":"fast","ports":[1,2]}]}`,
			Config: `rule { ports = [2, 1] }; rule { tags = { k = "w" } }`,
			Want:   plantest.Update("rule"),
		},
		{
			Reason: "an unknown computed field",
			State:  `{"rule":[{"name":"a","mode":"fast","zone":"z"}]}`,
			Config: `rule {; name = "a"; zone = unknown("y"); }`,
			Want:   plantest.Update("rule.0.zone"),
		},
		{
			Reason: "an unknown inner map",
			State:  `{"rule":[{"name":"a","mode":"fast"}]}`,
			Config: `rule {; name = "a"; tags = unknown({ k = "v" }); }`,
			Want:   plantest.Update("rule.0.tags"),
		},
		{
			Reason: "a SchemaFunc with every field set",
			State:  `{"lazy":[{"name":"a","on":true},{"name":"b","on":true}]}`,
			Config: `lazy {; name = "b"; on = true; }; lazy {; name = "a"; on = true; }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "a default inside a SchemaFunc",
			State:  `{"lazy":[{"name":"a","on":false}]}`, Config: `lazy { name = "a" }`, Want: plantest.Update("lazy.0.on"),
		},
		{
			Reason: "two blocks deep",
			State:  `{"a":[{"b":[{"keys":["x","y"]},{"keys":["p","q"]}]}]}`,
			Config: `a {; b { keys = ["y", "x"] }; b { keys = ["q", "r"] }; }`,
			Want:   plantest.Update("a.0.b.1.keys"),
			After:  `{"a":[{"b":[{"keys":["x","y"]},{"keys":["q","r"]}]}]}`,
		},
	})
}

func TestIgnoreExtra(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"v": st.Strings(st.Suppress(diffsuppress.IgnoreExtra(serverOwned))),
		"w": st.Strings(st.Suppress(diffsuppress.IgnoreOrderAndExtra(equiv.FoldCase, serverOwned))),
	}, []st.Row{
		{Reason: "the server's element", State: `{"v":["a","sys1","b"]}`, Config: `v = ["a", "b"]`, Want: plantest.NoChange()},
		{Reason: "only the server's", State: `{"v":["sys1"]}`, Want: plantest.NoChange()},
		{
			Reason: "the user's is removed",
			State:  `{"v":["a","sys1","b"]}`, Config: `v = ["a"]`, Want: plantest.Update("v"), After: `{"v":["a"]}`,
		},
		{Reason: "reordered", State: `{"v":["a","sys1","b"]}`, Config: `v = ["b", "a"]`, Want: plantest.Update("v")},
		{
			Reason: "the user adds one like the server's",
			State:  `{"v":["a","sys1"]}`, Config: `v = ["a", "sys2"]`, Want: plantest.Update("v"), After: `{"v":["a","sys2"]}`,
		},
		{Reason: "in any order", State: `{"w":["a","sys1","b"]}`, Config: `w = ["B", "a"]`, Want: plantest.NoChange()},
		{
			Reason: "in any order, the user's is removed",
			State:  `{"w":["a","sys1","b"]}`, Config: `w = ["b"]`, Want: plantest.Update("w"),
		},
		{Reason: "in any order, deleted", State: `{"w":["a","sys1"]}`, Want: plantest.Update("w")},
	})
}
