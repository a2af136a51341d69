package customizediff_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func inHex(s *schema.Schema) { s.StateFunc = func(v any) string { return fmt.Sprintf("%x", v) } }

func TestBlocksThatShareAKey(t *testing.T) {
	t.Parallel()
	r := attach(st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "role": st.String(), "size": st.Int(), "secret": st.String(createOnly)})},
		customizediff.PairBy("v", "name", nil), customizediff.ForceNewOn(customizediff.Decreased, "v.*.size"))
	const state = `{"v":[{"name":"k","role":"a","size":9,"secret":"1"},{"name":"k","role":"b","size":2,"secret":"2"}]}`
	st.Run(t, r, []st.Row{
		{
			Reason: "the first goes and the second grows", State: state, Config: `v {; name = "k"; role = "b"; size = 3; secret = "2"; }`,
			Want: plantest.Update("v"), After: `{"v":[{"name":"k","role":"b","size":3,"secret":"2"}]}`,
		},
		{
			Reason: "nothing tells which is left", State: state, Config: `v {; name = "k"; role = "c"; size = 10; secret = "2"; }`,
			Want: plantest.Update("v"), After: `{"v":[{"name":"k","role":"c","size":10,"secret":"2"}]}`,
		},
		{Reason: "the second shrinks", State: state, Config: `v {; name = "k"; role = "b"; size = 1; }`, Want: plantest.Replace()},
	})
}

func TestASecretBesideAFunctionThatIsNotOurs(t *testing.T) {
	t.Parallel()
	anyCase := st.Suppress(func(_, a, b string, _ *schema.ResourceData) bool { return strings.EqualFold(a, b) })
	lowerHash := func(s *schema.Schema) {
		s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(string))) }
	}
	for name, c := range map[string]struct {
		field         *schema.Schema
		onList        []st.Option
		state, config string
		want          plantest.Outcome
	}{
		"on a list":     {st.Strings(anyCase), nil, `["A"]`, `["a"]`, plantest.NoChange()},
		"on the blocks": {st.String(), []st.Option{anyCase}, `"A"`, `"a"`, plantest.NoChange()},
		"on a map":      {st.Map(anyCase), nil, `{"k":"A"}`, `{ k = "a" }`, plantest.Update("v.0.secret")},
		"a hash":        {st.Strings(st.AsSet, lowerHash), nil, `["A"]`, `["a"]`, plantest.Update("v.0.secret")},
	} {
		st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"field": c.field, "secret": st.String(createOnly)}, c.onList...)}), []st.Row{
			{Reason: name, State: `{"v":[{"field":` + c.state + `,"secret":"1"}]}`, Config: `v {; field = ` + c.config + `; secret = "2"; }`, Want: c.want},
		})
	}
}

func TestAnEmptyBlockOutlivesAnEditToItsSet(t *testing.T) {
	t.Parallel()
	rule := st.Fields{"name": st.String(), "match": st.Blocks(st.Fields{"path": st.String()})}
	const empty = `v {}; v {; match {}; }; `
	st.Play(t, served(new(st.API), st.Blocks(rule, st.AsSet)),
		st.Step(empty+`v { name = "a" }`, plantest.Create(), ""),
		st.Step(empty+`v { name = "b" }`, plantest.Update("v"), ""),
		st.Step(empty+`v { name = "b" }; other = "x"`, plantest.Update("other"), ""),
	)
	st.Play(t, served(new(st.API), st.Blocks(st.Fields{"size": st.Int(), "zones": st.Strings(folded)}, st.AsSet)),
		st.Step(`v { size = 1 }`, plantest.Create(), ""),
		st.Step(`v { size = 1 }; v {}`, plantest.Update("v"), ""),
	)
}

func TestANewBlockThatDiffersOnlyInAnIgnoredField(t *testing.T) {
	t.Parallel()
	pool := st.Fields{"auto": st.Bool(), "nodes": st.Int(st.Suppress(diffsuppress.IgnoreWhile("auto", true)))}
	st.Run(t, attach(st.Fields{"v": st.Blocks(pool, st.AsSet)}, customizediff.ForceNewIf(customizediff.Always, "v")), []st.Row{{
		Reason: "is a change", State: `{"v":[{"auto":true,"nodes":1}]}`,
		Config: `v {; auto = true; nodes = 1; }; v {; auto = true; nodes = 2; }`, Want: plantest.Replace(),
	}})
}

// In a list the SDK plans the output of a StateFunc, and stores its input unless Create sets another value.
func TestAStateFuncInAList(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"name": st.String(folded, lowerCase), "key": st.String(inHex), "size": st.Int()}
	st.Play(t, served(new(st.API), st.Blocks(fields), customizediff.ForceNewIf(customizediff.Always, "v.*.key")),
		st.Step(`v {; name = "A"; key = "K"; size = 1; }`, plantest.Create(), ""),
		st.Step(`v {; name = "A"; key = "K"; size = 2; }`, plantest.Update("v"), ""),
		st.Step(`v {; name = "A"; key = "L"; size = 2; }`, plantest.Replace(), ""),
	)
}

func TestMembersOfAListAreAsConfigured(t *testing.T) {
	t.Parallel()
	keys := st.Fields{"name": st.String(), "key": st.String(inHex)}
	const state, a, b = `[{"name":"a","key":"41"},{"name":"b","key":"42"}]`, `v {; name = "a"; key = "A"; }; `, `v {; name = "b"; key = "B"; }; `
	for name, c := range map[string]struct {
		v                   *schema.Schema
		bare                bool
		state, config, want string
	}{
		"strings":              {st.List(st.String(inHex)), false, `["41"]`, `v = ["A", "B"]`, "[A B]"},
		"without Attach":       {st.Blocks(keys), true, `[{"name":"a","key":"41"}]`, a + b, "[map[key:A name:a] map[key:B name:b]]"},
		"a suppressed reorder": {st.Blocks(keys, unordered), false, state, b + a + `other = "x"`, "[map[key:A name:a] map[key:B name:b]]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := resource(st.Fields{"v": c.v})
			r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				_, after := setutil.Members[any](d, "v")
				return diag.Errorf("sent %v", after)
			}
			if !c.bare {
				customizediff.Attach(r)
			}
			st.Play(t, r, plantest.Step{State: `{"v":` + c.state + `}`, Config: st.HCL(c.config), Want: plantest.Error("sent " + c.want)})
		})
	}
}

func TestBesideTheResourcesOwnCustomizeDiff(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{
		"echo":   st.String(st.Computed, folded),
		"disk":   st.Blocks(st.Fields{"size": st.Int(st.Computed), "note": st.String()}, st.Single),
		"groups": st.Strings(st.AsSet, st.Computed, st.ForceNew, st.Suppress(func(_, _, _ string, d *schema.ResourceData) bool { return d.Id() != "" })),
	})
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		return errors.Join(d.SetNew("echo", d.Get("other")), d.Clear("disk.0.size"))
	}
	const state = `{"other":"a","echo":"a","groups":["g"],"disk":[{"size":5,"note":""}]}`
	st.Run(t, customizediff.Attach(r, customizediff.ForceNewOn(customizediff.Decreased, "disk.0.size")), []st.Row{
		{Reason: "SetNew respells", State: state, Config: `other = "A"; disk {}`, Want: plantest.Update("other", "echo"), After: `{"echo":"A"}`},
		{Reason: "Clear in a block", State: state, Config: `other = "a"; disk {; size = 1; note = "n"; }`, Want: plantest.Update("disk.0.note")},
		{Reason: "an unknown that a suppressor may drop", State: state, Config: `other = "a"; disk {}; groups = unknown(["h"])`, Want: plantest.NoChange()},
	})
}

func TestIgnoreChangesOnAStateFunc(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{"script": st.String(inHex)}, rules(customizediff.ForceNewIf(customizediff.Always, "script")), []st.Row{
		{Reason: "ignored", State: `{"script":"41"}`, Config: `script = "B"; lifecycle { ignore_changes = [script] }`, Want: plantest.NoChange()},
		{Reason: "not ignored", State: `{"script":"41"}`, Config: `script = "B"`, Want: plantest.Replace("script")},
	})
}

func TestFunctionsThatBuildCannotCall(t *testing.T) {
	t.Parallel()
	sized := st.Fields{"name": st.String(), "size": st.Int(st.DefaultFunc(5)), "note": st.String()}
	fields := st.Fields{"list": st.Blocks(st.Fields{"name": st.String(lowerCase), "size": st.Int()}), "set": st.Blocks(sized, st.AsSet)}
	const list, set = `{"list":[{"name":"a","size":1}]}`, `{"set":[{"name":"a","size":5,"note":""}]}`
	runBoth(t, fields, rules(customizediff.ForceNewIf(customizediff.Always, "list.*.name", "set.*.size")), []st.Row{
		{Reason: "an edit beside a StateFunc", State: list, Config: `list {; name = "A"; size = 2; }`, Want: plantest.Update("list.0.size"), PlanOnly: true},
		{Reason: "an edit under it", State: list, Config: `list {; name = "B"; size = 1; }`, Want: plantest.Replace(), PlanOnly: true},
		{Reason: "an edit beside a DefaultFunc", State: set, Config: `set {; name = "a"; note = "n"; }`, Want: plantest.Update("set")},
		{Reason: "a return to it", State: strings.Replace(set, "5", "6", 1), Config: `set { name = "a" }`, Want: plantest.Replace()},
	})
	st.Run(t, resource(st.Fields{"v": st.Blocks(sized, unordered)}), []st.Row{{
		Reason: "without Attach, a reorder that shows is applied", State: `{"v":[{"name":"a","size":5,"note":""},{"name":"b","size":5,"note":""}]}`,
		Config: `v { name = "b" }; v { name = "a" }`, Want: plantest.Update("v"),
	}})
}

func TestConditionalHelpersTogether(t *testing.T) {
	t.Parallel()
	both := st.Strings(st.Suppress(diffsuppress.When(flagOn, diffsuppress.Any(diffsuppress.IgnoreOrder, diffsuppress.FoldCase))))
	st.Play(t, served(&st.API{Answer: st.Shout}, both),
		st.Step(`flag = true; v = ["a", "b"]`, plantest.Create(), `{"v":["a","b"]}`),
		st.Step(`flag = true; v = ["B", "a"]`, plantest.NoChange(), ""),
	)
	st.Run(t, attach(st.Fields{
		"a": st.Int(st.Suppress(diffsuppress.IgnoreWhileSet("b"))),
		"b": st.Int(st.Suppress(diffsuppress.IgnoreWhileSet("a"))),
		"v": st.Blocks(st.Fields{"key": st.String(st.ForceNew), "size": st.Int()}, st.Suppress(diffsuppress.When(flagOn, diffsuppress.IgnoreOrder))),
		"x": st.Blocks(st.Fields{
			"auto": st.Bool(), "size": st.Int(st.Suppress(diffsuppress.When(customizediff.Equals("x.0.auto", true), diffsuppress.IgnoreAfterCreate))),
		}, st.Single, unordered),
		"w": st.Blocks(st.Fields{"size": st.Int(), "seed": st.Blocks(st.Fields{"key": st.String(st.ForceNew)}, createOnly)}),
	}), []st.Row{
		{Reason: "from one of two that ignore each other to the other", State: `{"a":1}`, Config: `b = 2`, Want: plantest.Update("a", "b")},
		{Reason: "one of them alone", State: `{"a":1,"b":2}`, Config: `b = 2`, Want: plantest.NoChange()},
		{Reason: "a condition on its own block", State: `{"x":[{"auto":true,"size":9}]}`, Config: `x {; auto = true; size = 1; }`, Want: plantest.NoChange()},
		{
			Reason: "static ForceNew in a list that may be unordered", State: `{"flag":true,"v":[{"key":"a","size":0},{"key":"b","size":0}]}`,
			Config: `flag = true; v {; key = "b"; size = 1; }; v { key = "a" }`, Want: plantest.Update("v"),
		},
		{
			Reason: "static ForceNew in an ignored block", State: `{"w":[{"size":1,"seed":[{"key":"a"}]}]}`,
			Config: `w {; size = 2; seed { key = "b" }; }`, Want: plantest.Update("w"),
		},
	})
}

func TestNeededAgreesWithThePlanWhereThatIsNotTheConfig(t *testing.T) {
	t.Parallel()
	reinstall := customizediff.Reinstall{Enabled: "flag", On: []string{"v.*.image"}}
	lowerHash := func(s *schema.Schema) {
		s.Type, s.Set = schema.TypeSet, func(v any) int { return schema.HashString(strings.ToLower(fmt.Sprint(v))) }
	}
	for name, c := range map[string]struct {
		image         *schema.Schema
		options       []st.Option
		state, config string
		want          bool
	}{
		"a StateFunc":             {st.String(inHex), nil, `"a"`, `v {; image = "a"; size = 1; }`, false},
		"an edit under it":        {st.String(inHex), nil, `"a"`, `v { image = "b" }`, true},
		"a server default":        {st.Int(st.Suppress(diffsuppress.OmittedIs(4))), nil, `4`, `v { size = 0 }; v { size = 1 }`, false},
		"a return to it":          {st.Int(st.Suppress(diffsuppress.OmittedIs(4))), nil, `5`, `v { size = 0 }`, true},
		"a Default that is kept":  {st.String(st.Default("d"), st.Suppress(diffsuppress.OmittedKeeps)), nil, `"a"`, `v { size = 1 }`, false},
		"a hash that is not ours": {st.String(), []st.Option{lowerHash}, `"A"`, `v { image = "a" }; v { size = 1 }`, false},
	} {
		r := resource(st.Fields{"v": st.Blocks(st.Fields{"image": c.image, "size": st.Int()}, c.options...)})
		r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return diag.Errorf("needed: %t", reinstall.Needed(d))
		}
		st.Run(t, customizediff.Attach(r, reinstall), []st.Row{{
			Reason: name, State: `{"flag":true,"v":[{"image":` + c.state + `,"size":0}]}`, Config: `flag = true; ` + c.config,
			Want: plantest.Error(fmt.Sprint("needed: ", c.want)),
		}})
	}
}

func TestAMissingNumberWithNoRawState(t *testing.T) {
	t.Parallel()
	r := attach(st.Fields{
		"seed": st.Int(st.ForceNew, st.Suppress(diffsuppress.IgnoreUnrecorded)),
		"port": st.Int(st.ForceNew, st.Suppress(diffsuppress.OmittedIs(40))),
	})
	for _, rawConfig := range []bool{true, false} {
		if got := diffDirectly(t, r, object{}, object{"seed": 5}, rawConfig); got != "no change" {
			t.Errorf("raw config %t, nothing stored: %s", rawConfig, got)
		}
		if got := diffDirectly(t, r, object{"port": 0}, object{}, rawConfig); got != "replace" {
			t.Errorf("raw config %t, a stored zero: %s", rawConfig, got)
		}
	}
}

func TestAnApplyReadsASiblingAsThePlanDid(t *testing.T) {
	t.Parallel()
	const ignored = `; lifecycle { ignore_changes = [mode] }`
	anyCase := st.Suppress(func(_, a, b string, _ *schema.ResourceData) bool { return strings.EqualFold(a, b) })
	for name, c := range map[string]struct {
		mode                *schema.Schema
		path, state, config string
	}{
		"ignore_changes on a StateFunc": {st.String(lowerCase), "mode", `"manual"`, `mode = "auto"` + ignored},
		"ignore_changes on a set":       {st.Blocks(st.Fields{"is": st.String()}, st.AsSet), "mode.*.is", `[{"is":"manual"}]`, `mode { is = "auto" }` + ignored},
		"a suppressor that is not ours": {st.String(anyCase), "mode", `"auto"`, `mode = "AUTO"`},
	} {
		size := st.Int(st.Suppress(diffsuppress.When(customizediff.Equals(c.path, "auto"), diffsuppress.IgnoreAfterCreate)))
		st.Run(t, attach(st.Fields{"mode": c.mode, "size": size}), []st.Row{{
			Reason: name, State: `{"size":1,"mode":` + c.state + `}`, Config: `size = 2; ` + c.config, Want: plantest.Update("size"), After: `{"size":2}`,
		}})
	}
}

func TestAnAttributeDeletedAfterAttach(t *testing.T) {
	t.Parallel()
	gone := st.Fields{
		"name": st.String(folded), "port": st.Int(st.Suppress(diffsuppress.OmittedIs(1))),
		"rules": st.Blocks(st.Fields{"labels": st.Map()}, st.AsSet, st.Computed),
	}
	r := resource(gone)
	r.Schema["v"] = st.String()
	customizediff.Attach(new(st.API).Serve(r))
	for name := range gone {
		delete(r.Schema, name)
	}
	st.Play(t, r, st.Step(`v = "a"`, plantest.Create(), ""), st.Step(`v = "b"`, plantest.Update("v"), ""))
}

func TestAnUnknownOverAZeroInASetReplaces(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "size": st.Int()}, st.AsSet)}
	st.Run(t, attach(fields, customizediff.ForceNewIf(customizediff.Always, "v.*.size")), []st.Row{
		{Reason: "as static ForceNew does", State: `{"v":[{"name":"a","size":0}]}`, Config: `v {; name = "a"; size = unknown(2); }`, Want: plantest.Replace()},
	})
}
