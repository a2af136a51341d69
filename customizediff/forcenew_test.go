package customizediff_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestForceNewIf(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"v":      st.String(st.Suppress(diffsuppress.FoldCase)),
		"digest": st.String(lowerCase),
		"tags":   st.Strings(st.Suppress(diffsuppress.IgnoreOrder)),
		"labels": st.Map(st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys/"))),
		"meta":   st.Map(),
		"names":  st.Strings(),
		"boot":   st.Blocks(st.Fields{"image": st.String(st.Suppress(diffsuppress.TrimSpace)), "size": st.Int()}),
		"net":    st.Blocks(st.Fields{"name": st.String(st.Suppress(diffsuppress.FoldCase)), "mtu": st.Int()}),
		"rule":   st.Blocks(st.Fields{"port": st.Int(), "rate": st.Int(), "mode": st.String(st.Default("fast"))}, st.AsSet),
	}, rules(
		customizediff.ForceNewIf(flagOn, "v", "digest", "tags", "labels", `meta["app.io/name"]`, "names.0", "boot.0.image", "net", "rule.*.port", "rule.*.mode"),
	), []st.Row{
		{Reason: "changed", State: `{"v":"x"}`, Config: `flag = true; v = "y"`, Want: plantest.Replace("v")},
		{
			Reason: "changed while the condition is false",
			State:  `{"v":"x","flag":true}`, Config: `v = "y"`, Want: plantest.Update("v", "flag"),
		},
		{Reason: "unchanged", State: `{"v":"x","flag":true}`, Config: `flag = true; v = "x"`, Want: plantest.NoChange()},
		{Reason: "only the flag", State: `{"v":"x"}`, Config: `flag = true; v = "x"`, Want: plantest.Update("flag")},
		{Reason: "on create", Config: `flag = true; v = "x"`, Want: plantest.Create()},
		{Reason: "deleted", State: `{"v":"x"}`, Config: `flag = true`, Want: plantest.Replace("v")},
		{Reason: "suppressed", State: `{"v":"x","flag":true}`, Config: `flag = true; v = "X"`, Want: plantest.NoChange()},
		{
			Reason: "suppressed beside a real change",
			State:  `{"v":"x","tags":["a","b"],"labels":{"sys/a":"x"}}`,
			Config: `flag = true; v = "X"; tags = ["b", "a"]`,
			Want:   plantest.Update("flag"),
		},
		{
			Reason: "the same after a StateFunc",
			State:  `{"digest":"x"}`, Config: `flag = true; digest = "X"`, Want: plantest.Update("flag"),
		},
		{
			Reason: "changed under a StateFunc",
			State:  `{"digest":"x"}`, Config: `flag = true; digest = "Y"`, Want: plantest.Replace("digest"), PlanOnly: true,
		},
		{
			Reason: "an unknown that proves the same",
			State:  `{"v":"old"}`, Config: `flag = true; v = unknown("old")`, Want: plantest.Replace("v"),
		},
		{
			Reason: "a map key with dots",
			State:  `{"meta":{"app.io/name":"a"}}`,
			Config: `flag = true; meta = { "app.io/name" = "b" }`,
			Want:   plantest.Replace("meta"),
		},
		{
			Reason: "that key is removed",
			State:  `{"meta":{"app.io/name":"a"}}`, Config: `flag = true`, Want: plantest.Replace("meta"),
		},
		{
			Reason: "a key that starts alike",
			State:  `{"meta":{"app.io/name":"a"}}`,
			Config: `flag = true; meta = { "app.io/name" = "a", "app.io/name.x" = "b" }`,
			Want:   plantest.Update("flag", "meta"),
		},
		{
			Reason: "another key is unknown",
			State:  `{"meta":{"app.io/name":"a"}}`,
			Config: `flag = true; meta = { "app.io/name" = "a", b = unknown("b") }`,
			Want:   plantest.Update("flag", "meta"),
		},
		{
			Reason: "a list element",
			State:  `{"names":["a","b"]}`, Config: `flag = true; names = ["c", "b"]`, Want: plantest.Replace("names"),
		},
		{
			Reason: "another list element",
			State:  `{"names":["a","b"]}`, Config: `flag = true; names = ["a", "c"]`, Want: plantest.Update("flag", "names"),
		},
		{
			Reason: "a block's field",
			State:  `{"boot":[{"image":"a"}]}`,
			Config: `flag = true; boot { image = "b" }`,
			Want:   plantest.Replace("boot.0.image"),
		},
		{
			Reason: "another field, beside a suppressed change",
			State:  `{"boot":[{"image":"a"}]}`,
			Config: `flag = true; boot {; image = "a "; size = 2; }`,
			Want:   plantest.Update("flag", "boot.0.size"),
		},
		{Reason: "the field's block is removed", State: `{"boot":[{"image":"a"}]}`, Config: `flag = true`, Want: plantest.Replace()},
		{
			Reason: "the field's block is unknown",
			State:  `{"boot":[{"image":"a"}]}`,
			Config: `flag = true; dynamic "boot" {; for_each = unknown([1]); content { image = "b" }; }`,
			Want:   plantest.Replace(),
		},
		{
			Reason: "a whole block of which one field changed",
			State:  `{"net":[{"name":"a","mtu":1}]}`,
			Config: `flag = true; net {; name = "a"; mtu = 2; }`,
			Want:   plantest.Replace("net.0.mtu"),
		},
		{
			Reason: "a whole block with a suppressed change",
			State:  `{"net":[{"name":"a"}]}`, Config: `flag = true; net { name = "A" }`, Want: plantest.Update("flag"),
		},
		{
			Reason: "a field in a set",
			State:  `{"rule":[{"port":1,"rate":5,"mode":"fast"}]}`,
			Config: `flag = true; rule {; port = 2; rate = 5; }`,
			Want:   plantest.Replace("rule"),
		},
		{
			Reason: "another field in a set",
			State:  `{"rule":[{"port":1,"rate":5,"mode":"fast"},{"port":2,"mode":"fast"}]}`,
			Config: `flag = true; rule {; port = 1; rate = 6; }; rule { port = 2 }`,
			Want:   plantest.Update("flag", "rule"),
		},
		{
			Reason:   "another field in a set is unknown",
			State:    `{"rule":[{"port":1,"rate":5,"mode":"fast"}]}`,
			Config:   `flag = true; rule {; port = 1; rate = unknown(6); }`,
			Want:     plantest.Update("flag", "rule"),
			PlanOnly: true,
		},
	})
}

func TestAnUndecidedReplacementStopsTheApplyAndComesNext(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"size": st.Int()}
	shrink := customizediff.ForceNewOn(customizediff.Decreased, "size")
	for _, engine := range append(availableCLIs(t), plantest.Builtin) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, plantest.Case{Engine: engine, Resource: attach(fields, shrink), Steps: []plantest.Step{
				{State: `{"id":"kept","size":10}`, Config: `size = unknown(20)`, Want: plantest.Update("size")},
				{Config: `size = unknown(5)`, Want: plantest.Error("inconsistent final plan"), Check: func(t testing.TB, r plantest.Result) {
					st.CheckValues(t, r.State, `{"id":"kept","size":20}`)
				}},
				{Config: `size = 5`, Want: plantest.Replace("size")},
			}})
		})
	}
	st.Run(t, attach(fields, customizediff.ReplaceIfUnknown(shrink)), []st.Row{
		{Reason: "opted in", State: `{"size":10}`, Config: `size = unknown(20)`, Want: plantest.Replace("size")},
		{Reason: "opted in, and known to grow", State: `{"size":10}`, Config: `size = 20`, Want: plantest.Update("size")},
		{Reason: "opted in, with nothing to shrink", State: `{}`, Config: `size = unknown(20)`, Want: plantest.Update("size")},
	})
}

// availableCLIs is plantest.CLIs for a test that goes on without them.
func availableCLIs(t *testing.T) (engines []plantest.Engine) {
	t.Run("find CLIs", func(t *testing.T) { engines = plantest.CLIs(t) })
	return engines
}

func TestConditionsUnderAStar(t *testing.T) {
	t.Parallel()
	disk := st.Blocks(st.Fields{"name": st.String(), "kind": st.String(st.Default("local")), "size": st.Int()})
	runBoth(t, st.Fields{"disk": disk}, rules(
		customizediff.ForceNewIf(customizediff.Equals("disk.*.kind", "local"), "disk.*.size"),
	), []st.Row{
		{
			Reason: "the block's own field holds",
			State:  `{"disk":[{"kind":"net","size":1},{"kind":"local","size":1}]}`,
			Config: `disk {; kind = "net"; size = 1; }; disk { size = 2 }`,
			Want:   plantest.Replace("disk.1.size"),
		},
		{
			Reason: "only another block's holds",
			State:  `{"disk":[{"kind":"net","size":1},{"kind":"local","size":1}]}`,
			Config: `disk {; kind = "net"; size = 2; }; disk { size = 1 }`,
			Want:   plantest.Update("disk.0.size"),
		},
		{Reason: "such a block is added", State: `{}`, Config: `disk { size = 1 }`, Want: plantest.Replace()},
		{Reason: "another is added", State: `{}`, Config: `disk {; kind = "net"; size = 1; }`, Want: plantest.Update("disk")},
		{Reason: "such a block is removed", State: `{"disk":[{"kind":"local","size":1}]}`, Want: plantest.Replace()},
		{
			Reason: "the condition is unknown",
			State:  `{"disk":[{"kind":"net","size":1}]}`,
			Config: `disk {; kind = unknown("net"); size = 2; }`,
			Want:   plantest.Update("disk"),
		},
	})
}

func TestForbid(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"size": st.Int(), "tier": st.String(st.Suppress(diffsuppress.FoldCase)), "labels": st.Map()}
	forbid := rules(
		customizediff.Forbid(customizediff.Decreased, "make a new volume", "size"),
		customizediff.Forbid(customizediff.ChangedOnceSet, "it is permanent", "tier"),
		customizediff.Forbid(customizediff.Cleared, "labels stay", "labels.*"),
	)
	runBoth(t, fields, forbid, []st.Row{
		{
			Reason: "refused",
			State:  `{"size":10}`, Config: `size = 5`, Want: plantest.Error("size cannot change in this way: make a new volume"),
		},
		{Reason: "create", Config: `size = -1; tier = "a"`, Want: plantest.Create()},
		{Reason: "deleted", State: `{"tier":"a"}`, Want: plantest.Error("it is permanent")},
		{Reason: "allowed", State: `{"size":10}`, Config: `size = 20; tier = "a"`, Want: plantest.Update("size", "tier")},
		{Reason: "suppressed", State: `{"tier":"a"}`, Config: `tier = "A"`, Want: plantest.NoChange()},
		{
			Reason: "an unknown that proves allowed",
			State:  `{"size":10,"tier":"a"}`,
			Config: `size = unknown(20); tier = unknown("a")`,
			Want:   plantest.Update("size", "tier"),
		},
		{
			Reason: "an unknown that proves forbidden",
			State:  `{"size":10}`, Config: `size = unknown(5)`, Want: plantest.Error("make a new volume"),
		},
		{
			Reason: "a map's key",
			State:  `{"labels":{"a.b":"x","c":"y"}}`,
			Config: `labels = { c = "z", d = "z" }`,
			Want:   plantest.Error(`labels["a.b"] cannot`),
		},
	})
	got := play(t, plantest.Case{Resource: attach(fields, forbid...)}, plantest.Step{State: `{"size":7777,"tier":"secret"}`, Config: `size = 5555; tier = "hidden"`})
	text := fmt.Sprint(got.Err)
	if got.ErrPath != "size" || !strings.Contains(text, "it is permanent") || regexp.MustCompile("7777|5555|secret|hidden").MatchString(text) {
		t.Errorf("want both problems, at size, with no value; got at %q: %s", got.ErrPath, text)
	}
}
