package customizediff_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

type object = map[string]any

func served(api *st.API, v *schema.Schema, rules ...customizediff.Rule) *schema.Resource {
	return customizediff.Attach(api.Serve(resource(st.Fields{"v": v})), rules...)
}

func TestStateKeepsWhatTheUserWrote(t *testing.T) {
	t.Parallel()
	nested := st.Fields{"name": st.String(folded), "zones": st.Strings(st.Suppress(diffsuppress.IgnoreOrderBy(equiv.FoldCase)))}
	for name, c := range map[string]struct {
		v                          *schema.Schema
		first, second, kept, after string
	}{
		"a string":   {st.String(folded), `v = "a"`, `v = "b"`, `"a"`, `"b"`},
		"a map":      {st.Map(folded), `v = { k = "a" }`, `v = { k = "A", l = "b" }`, `{"k":"a"}`, `{"k":"a","l":"b"}`},
		"a list":     {nested["zones"], `v = ["a", "b"]`, `v = ["c", "a", "b"]`, `["a","b"]`, `["c","a","b"]`},
		"a set":      {st.Strings(st.AsSet, folded), `v = ["a", "b"]`, `v = ["A", "c"]`, `["a","b"]`, `["A","c"]`},
		"under When": {st.String(st.Suppress(diffsuppress.When(customizediff.Not(flagOn), diffsuppress.FoldCase))), `v = "a"`, `v = "b"`, `"a"`, `"b"`},
		"blocks": {
			st.Blocks(nested, unordered), `v {; name = "a"; zones = ["p", "q"]; }; v { name = "b" }`, `v {; name = "a"; zones = ["p", "r"]; }; v { name = "b" }`,
			`[{"name":"a","zones":["p","q"]},{"name":"b","zones":[]}]`, `[{"name":"a","zones":["p","r"]},{"name":"b","zones":[]}]`,
		},
		"a set of blocks": {
			st.Blocks(nested, st.AsSet), `v {; name = "a"; zones = ["p", "q"]; }`, `v {; name = "b"; zones = ["p", "q"]; }`,
			`[{"name":"a","zones":["p","q"]}]`, `[{"name":"b","zones":["p","q"]}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			st.Play(t, served(&st.API{Answer: st.Shout}, c.v),
				st.Step(c.first, plantest.Create(), ""),
				st.Step(c.first, plantest.NoChange(), `{"v":`+c.kept+`}`),
				st.Step(c.second, plantest.Update("v"), ""),
				st.Step(c.second, plantest.NoChange(), `{"v":`+c.after+`}`),
			)
		})
	}
}

func TestDriftShowsInItsPlace(t *testing.T) {
	t.Parallel()
	api := &st.API{Answer: st.Shout}
	const config = `v {; name = "a"; size = 1; }; v {; name = "b"; size = 2; }; v {; name = "c"; size = 3; }`
	drifted := st.Step(config, plantest.Update("v.1.size"), "")
	drifted.Drift = func() {
		api.Hold([]any{object{"name": "C", "size": 3}, object{"name": "B", "size": 9}, object{"name": "A", "size": 1}})
	}
	st.Play(t, served(api, st.Blocks(st.Fields{"name": st.String(folded), "size": st.Int()}, unordered)),
		st.Step(config, plantest.Create(), ""),
		drifted,
		st.Step(strings.Replace(config, `"c"`, `unknown("c")`, 1), plantest.Update("v.2.name"), ""),
	)
}

func TestTheFullerAnswerStays(t *testing.T) {
	t.Parallel()
	api := &st.API{Answer: func(any) any { return []any{"sys", "images/b", "images/a"} }}
	helper := diffsuppress.Any(diffsuppress.IgnoreOrder, diffsuppress.Matching(equiv.NameOrPath), diffsuppress.IgnoreExtra(func(s string) bool { return s == "sys" }))
	st.Play(t, served(api, st.Strings(st.Suppress(helper))), st.Step(`v = ["a", "b"]`, plantest.Create(), `{"v":["images/a","images/b","sys"]}`))
}

func TestEveryKindOfCRUDFunctionKeeps(t *testing.T) {
	t.Parallel()
	answer := func(err error, partial bool) func(*schema.ResourceData, any) error {
		return func(d *schema.ResourceData, _ any) error {
			d.Partial(partial)
			return errors.Join(d.Set("v", "NEW"), err)
		}
	}
	withContext := func(f func(*schema.ResourceData, any) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(f(d, meta))
		}
	}
	for name, c := range map[string]struct {
		r    *schema.Resource
		want string
	}{
		"plain":           {&schema.Resource{Update: answer(nil, false)}, "new"},
		"with a context":  {&schema.Resource{UpdateContext: withContext(answer(nil, false))}, "new"},
		"with no timeout": {&schema.Resource{UpdateWithoutTimeout: withContext(answer(nil, false))}, "new"},
		"failed":          {&schema.Resource{Update: answer(errors.New("no"), false)}, "NEW"},
		"partial":         {&schema.Resource{UpdateContext: withContext(answer(nil, true))}, "old"},
	} {
		c.r.Schema = st.Fields{"v": st.String(folded)}
		state, _ := customizediff.Attach(c.r).Apply(t.Context(), &terraform.InstanceState{ID: "a", Attributes: map[string]string{"v": "old"}},
			&terraform.InstanceDiff{Attributes: map[string]*terraform.ResourceAttrDiff{"v": {Old: "old", New: "new"}}}, nil)
		if got := state.Attributes["v"]; got != c.want {
			t.Errorf("%s: state has %q, want %q", name, got, c.want)
		}
	}
}

func TestASetWithAnOmittedComputedFieldSettles(t *testing.T) {
	t.Parallel()
	prioritise := func(sent any) any {
		for _, block := range sent.([]any) {
			if rule := block.(object); rule["priority"] == 0 {
				rule["priority"] = 100
			}
		}
		return sent
	}
	rule := st.Fields{"name": st.String(), "note": st.String(), "priority": st.Int(st.Computed)}
	for name, hash := range map[string]st.Option{"the stock hash": st.AsSet, "HashBlock": hashed(nil)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var changes string
			r := (&st.API{Answer: prioritise}).Serve(resource(st.Fields{"v": st.Blocks(rule, hash)}))
			update := r.UpdateContext
			r.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
				added, removed := setutil.Changes[object](d, "v")
				changes = fmt.Sprint(len(added), len(removed))
				return update(ctx, d, meta)
			}
			adding := st.Step(`v { name = "a" }; v { name = "b" }`, plantest.Update("v"), "")
			adding.Check = func(t testing.TB, _ plantest.Result) {
				if changes != "1 0" {
					t.Errorf("added and removed: %s", changes)
				}
			}
			st.Play(t, customizediff.Attach(r, customizediff.ForceNewOn(customizediff.ElementRemoved, "v")),
				st.Step(`v { name = "a" }`, plantest.Create(), `{"v":[{"name":"a","note":"","priority":100}]}`),
				adding,
				st.Step(`v {; name = "a"; priority = 5; }; v { name = "b" }`, plantest.Update("v"), ""),
			)
		})
	}
}

func TestSetsUnderAttach(t *testing.T) {
	t.Parallel()
	t.Run("a block with a map leaves no phantom", func(t *testing.T) {
		t.Parallel()
		st.Play(t, served(new(st.API), st.Blocks(st.Fields{"name": st.String(), "labels": st.Map()}, st.AsSet)),
			st.Step(`v {; name = "a"; labels = { k = "1" }; }`, plantest.Create(), ""),
			st.Step(`v {; name = "b"; labels = { k = "1" }; }`, plantest.Update("v"), ""),
			st.Step(``, plantest.Update("v"), `{"v":[]}`),
		)
	})
	t.Run("an empty block that the SDK drops is no change", func(t *testing.T) {
		t.Parallel()
		rule := st.Fields{"name": st.String(), "match": st.Blocks(st.Fields{"path": st.String()}, st.AsAttribute)}
		st.Play(t, served(new(st.API), st.Blocks(rule, st.AsSet), customizediff.ForceNewIf(customizediff.Always, "v.*.match")),
			st.Step(`v {; name = "a"; match = [{ path = "" }]; }`, plantest.Create(), ""),
			st.Step(`v {; name = "a"; match = [{ path = "p" }, { path = "" }]; }`, plantest.Replace(), ""),
		)
	})
	t.Run("an empty inner block settles", func(t *testing.T) {
		t.Parallel()
		rule := st.Fields{"name": st.String(st.ForceNew), "limit": st.Blocks(st.Fields{"rate": st.Int()}, st.Single)}
		const config = `v {; name = "a"; limit {}; }`
		st.Play(t, served(new(st.API), st.Blocks(rule, st.AsSet)), st.Step(config, plantest.Create(), ""), st.Step(config+`; other = "x"`, plantest.Update("other"), ""))
	})
	groups := st.Strings(st.AsSet, st.Computed)
	st.Run(t, attach(st.Fields{
		"groups":  groups,
		"watched": groups,
		"ignored": st.Strings(st.AsSet, st.Computed, st.Suppress(diffsuppress.IgnoreAfterCreate)),
		"inner":   st.Blocks(st.Fields{"groups": groups}),
		"v":       st.Blocks(st.Fields{"kind": st.String(st.ForceNew, folded), "size": st.Int()}, st.AsSet),
	}, customizediff.ForceNewIf(customizediff.Always, "watched", "inner.0.groups")), []st.Row{
		{Reason: "an unknown over a Computed set", State: `{"groups":["a"],"watched":[],"ignored":[]}`, Config: `groups = unknown(["b"])`, Want: plantest.Update("groups")},
		{Reason: "an unknown element", State: `{"groups":["a"],"watched":[],"ignored":[]}`, Config: `groups = [unknown("b")]`, Want: plantest.Update("groups")},
		{Reason: "under a rule", State: `{"watched":["a"]}`, Config: `watched = unknown(["b"])`, Want: plantest.Replace(), PlanOnly: true},
		{Reason: "in a block", State: `{"inner":[{"groups":["a"]}]}`, Config: `inner { groups = unknown(["b"]) }`, Want: plantest.Replace(), PlanOnly: true},
		{Reason: "ignored", State: `{"groups":[],"watched":[],"ignored":["a"]}`, Config: `ignored = unknown(["b"])`, Want: plantest.NoChange()},
		{
			Reason: "a respelled block beside a new one",
			State:  `{"groups":[],"watched":[],"ignored":[],"v":[{"kind":"SSD","size":1}]}`, Config: `v {; kind = "ssd"; size = 1; }; v { size = 2 }`,
			Want: plantest.Update("v"),
		},
	})
}
