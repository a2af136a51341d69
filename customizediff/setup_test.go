package customizediff_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestAMisplacedHelperPanics(t *testing.T) {
	t.Parallel()
	on := st.Suppress
	lostSet := st.Blocks(st.Fields{"rule": st.Blocks(st.Fields{"port": st.Int()}, st.AsSet, st.AsAttribute)})
	for _, test := range []struct {
		v    *schema.Schema
		rule []customizediff.Rule
		want string
	}{
		{v: st.Int(folded), want: `attribute "v": diffsuppress.FoldCase needs a string`},
		{v: st.Int(on(diffsuppress.Any(diffsuppress.OmittedIs(1), diffsuppress.Matching(equiv.NameOrPath)))), want: "Matching needs a string"},
		{v: st.Int(on(diffsuppress.When(flagOn, diffsuppress.IgnoreOrder))), want: "When needs a list"},
		{v: st.List(st.String(unordered)), want: `attribute "v.*": diffsuppress.IgnoreOrder needs a list`},
		{v: st.List(st.String(on(diffsuppress.IgnoreAfterCreate))), want: "not to its elements"},
		{v: st.Map(func(s *schema.Schema) { s.Elem.(*schema.Schema).DiffSuppressFunc = diffsuppress.FoldCase }), want: "assign it to the map"},
		{v: st.Strings(st.AsSet, unordered), want: "no set"},
		{v: st.Strings(on(diffsuppress.IgnoreKeys("k"))), want: "IgnoreKeys needs a map"},
		{v: st.Blocks(st.Fields{"a": st.String()}, on(diffsuppress.IgnoreOrderBy(equiv.FoldCase))), want: "put the form on their fields"},
		{v: st.Blocks(st.Fields{"a": st.String()}, on(diffsuppress.IgnoreExtra(func(string) bool { return false }))), want: "blocks need a key"},
		{v: st.Map(on(diffsuppress.ByJoined(",", equiv.Exact))), want: "needs a list of strings"},
		{v: st.Int(on(diffsuppress.OmittedIs("40"))), want: "comparable with a string"},
		{v: st.Int(st.Required, on(diffsuppress.OmittedIs(40))), want: "can be omitted"},
		{v: st.String(st.WriteOnly, folded), want: "write-only"},
		{v: st.Int(on(diffsuppress.IgnoreWhile("flga", true))), want: `the nearest is "flag"`},
		{v: st.Int(on(diffsuppress.IgnoreWhile("flag", "on"))), want: `"flag" is not comparable with a string`},
		{v: st.Int(on(diffsuppress.IgnoreWhileSet("v"))), want: "its own attribute"},
		{v: st.String(on(diffsuppress.MatchingWith("flag", equiv.NameInZone))), want: `"flag" is not a string`},
		{v: st.Blocks(st.Fields{"n": st.Int(on(diffsuppress.IgnoreWhile("flag", true)))}), want: `attribute "v.*.n"`},
		{v: st.String(on(diffsuppress.When(customizediff.Func(func(context.Context, *schema.ResourceDiff, any) (bool, error) { return true, nil }), diffsuppress.FoldCase))), want: "cannot use Func"},
		{v: lostSet, rule: rules(customizediff.ForceNewIf(flagOn, "v.0.rule")), want: "the SDK never stores"},
		{v: lostSet, rule: rules(customizediff.ForceNewIf(flagOn, "v")), want: "contains v.*.rule"},
		{
			v:    st.Blocks(st.Fields{"a": st.String(), "b": st.String()}, blockOrder(diffsuppress.Blocks{Key: "a"})),
			rule: rules(customizediff.PairBy("v", "b", nil)), want: "already have a key",
		},
	} {
		if got := st.PanicText(func() { attach(st.Fields{"v": test.v}, test.rule...) }); !strings.Contains(got, test.want) {
			t.Errorf("got the panic %q, want %q", got, test.want)
		}
	}
}

// The SDK copies the schema in each plan of a resource that has a CustomizeDiff.
func TestAttach_SchemaFuncWithNoDeclaration_HasNoCustomizeDiff(t *testing.T) {
	t.Parallel()
	r := customizediff.Attach(makeLazy(resource(st.Fields{"v": st.String()})))
	st.Play(t, r, st.Step(`v = "a"`, plantest.Create(), ""), st.Step(`v = "b"`, plantest.Update("v"), ""))
	if r.CustomizeDiff != nil {
		t.Error("the resource has a CustomizeDiff after its first plan")
	}
	customizediff.Attach(r, customizediff.ForceNewIf(customizediff.Always, "v"))
	st.Play(t, r, st.Step(`v = "a"`, plantest.Create(), ""), st.Step(`v = "b"`, plantest.Replace("v"), ""))
}

func TestAttach_AgainAfterSchemaFuncIsWrapped_KeepsRules(t *testing.T) {
	t.Parallel()
	r := customizediff.Attach(makeLazy(resource(st.Fields{"v": st.String()})))
	getInnerSchema := r.SchemaFunc
	r.SchemaFunc = func() st.Fields { return getInnerSchema() }
	customizediff.Attach(r, customizediff.ForceNewIf(customizediff.Always, "v")).SchemaMap()
	st.Play(t, r, st.Step(`v = "a"`, plantest.Create(), ""), st.Step(`v = "b"`, plantest.Replace("v"), ""))
}

func TestALazyResourceStaysLazy(t *testing.T) {
	t.Parallel()
	var built atomic.Int32
	var last weak.Pointer[schema.Schema]
	lazy := func(path string) *schema.Resource {
		return customizediff.Attach(&schema.Resource{SchemaFunc: func() st.Fields {
			built.Add(1)
			v := st.Strings(st.AsSet, folded)
			last = weak.Make(v)
			return st.Fields{"v": v}
		}}, customizediff.ForceNewOn(customizediff.ElementRemoved, path))
	}
	r, wrong := lazy("v"), lazy("w")
	if built.Load() != 0 {
		t.Fatal("Attach built the schema")
	}
	if got := st.PanicText(func() { wrong.SchemaMap() }); !strings.Contains(got, `no attribute "w"`) {
		t.Errorf("got the panic %q", got)
	}
	r.CoreConfigSchema()
	if runtime.GC(); last.Value() != nil {
		t.Error("the schema is held although nothing was planned")
	}
	st.Play(t, r, st.Step(`v = ["a"]`, plantest.Create(), ""))
	built.Store(0)
	runtime.GC()
	st.Play(t, r, st.Step(`v = ["a"]`, plantest.Create(), ""), st.Step(`v = ["A", "b"]`, plantest.Update("v"), ""), st.Step(`v = ["b"]`, plantest.Replace(), ""))
	if n := built.Load(); n != 0 {
		t.Errorf("the schema was built %d more times", n)
	}
}

func TestASharedSchemaIsNeverChanged(t *testing.T) {
	t.Parallel()
	size := st.Int(st.Suppress(diffsuppress.OmittedIs(4)))
	name, tags := st.String(st.ForceNew), st.Strings(st.AsSet, folded)
	shared := st.Blocks(st.Fields{"name": name, "size": size, "tags": tags}, unordered)
	describe := func() string {
		return fmt.Sprintf("%+v %+v %+v %+v %+v", *shared, *shared.Elem.(*schema.Resource), *name, *size, *tags)
	}
	before := describe()
	first := attach(st.Fields{"v": shared})
	second := attach(st.Fields{"outer": st.Blocks(first.Schema)}) // the bound schema, at another depth
	if after := describe(); after != before {
		t.Errorf("from %s\nto   %s", before, after)
	}
	row := st.Row{
		Reason: "a reorder", State: `{"outer":[{"v":[{"name":"a","size":4},{"name":"b","size":4}]}]}`,
		Config: `outer {; v { name = "b" }; v { name = "a" }; }`, Want: plantest.NoChange(),
	}
	renamed := st.Row{Reason: "a ForceNew field", State: row.State, Config: strings.Replace(row.Config, `"a"`, `"c"`, 1), Want: plantest.Replace()}
	st.Run(t, second, []st.Row{row, renamed})
}

func TestAttachingTwice(t *testing.T) {
	t.Parallel()
	for name, lazy := range map[string]bool{"Schema": false, "SchemaFunc": true} {
		t.Run(name, func(t *testing.T) {
			r := resource(st.Fields{"v": st.Blocks(st.Fields{"name": st.String(folded), "kind": st.String(st.ForceNew), "size": st.Int()}, unordered)})
			if fields := r.Schema; lazy {
				r = &schema.Resource{SchemaFunc: func() st.Fields { return fields }}
			}
			conflict := customizediff.Conflicts("flag", "other")
			customizediff.Attach(r, conflict, customizediff.ForceNewOn(customizediff.Decreased, "v.*.size"))
			customizediff.Attach(r, conflict, customizediff.PairBy("v", "name", nil))
			const stored = `{"v":[{"name":"A","kind":"k","size":1},{"name":"B","kind":"l","size":2}]}`
			st.Run(t, r, []st.Row{
				{Reason: "the second's key serves the first's rule", State: stored, Config: `v {; name = "b"; kind = "l"; size = 1; }; v {; name = "a"; kind = "k"; size = 2; }`, Want: plantest.Replace()},
				{Reason: "a reorder beside an edit", State: stored, Config: `v {; name = "b"; kind = "l"; size = 3; }; v {; name = "a"; kind = "k"; size = 1; }`, Want: plantest.Update("v")},
				{Reason: "static ForceNew", State: stored, Config: `v {; name = "b"; kind = "l"; size = 2; }; v {; name = "a"; kind = "x"; size = 1; }`, Want: plantest.Replace()},
			})
			if err := play(t, plantest.Case{Resource: r}, plantest.Step{Config: `flag = true; other = "x"`}).Err; strings.Count(fmt.Sprint(err), "cannot be set together") != 1 {
				t.Errorf("want one conflict, got %v", err)
			}
		})
	}
}

func TestADataSourceGetsNoHooks(t *testing.T) {
	t.Parallel()
	source := customizediff.Attach(&schema.Resource{ReadContext: schema.NoopContext, SchemaFunc: func() st.Fields { return st.Fields{"v": st.String(folded)} }})
	if err := source.InternalValidate(nil, false); err != nil {
		t.Error(err)
	}
}

func TestKeysOfASensitiveMapAreNeverNamed(t *testing.T) {
	t.Parallel()
	const key = "hunter2"
	validated := st.Map(st.Sensitive)
	validated.ValidateDiagFunc = customizediff.ReservedKeys(key).Validate
	for config, rule := range map[string]customizediff.Rule{
		`v = { hunter2 = "b" }`:                           customizediff.ForceNewIf(customizediff.Always, "v.*"),
		`v = { hunter2 = "" }`:                            customizediff.Forbid(customizediff.Cleared, "no", "v.*"),
		`v = { hunter2 = "c" }`:                           customizediff.ReservedKeys(key).In("v"),
		`v = { hunter2 = "d" }`:                           customizediff.ReservedPrefixes("hun").In("v"),
		`v = { hunter2 = "a", HUNTER2 = "a" }`:            customizediff.DistinctKeys(equiv.FoldCase).In("v"),
		`v = { hunter2 = "a", other = "a" }`:              customizediff.Unique("v.*"),
		`v = { hunter2 = "a" }; flag = true`:              customizediff.Conflicts("flag", `v["hunter2"]`),
		`v = { hunter2 = "a" }; open = { hunter2 = "a" }`: customizediff.DisjointKeys("v", "open"),
		`validated = { hunter2 = "a" }`:                   customizediff.Unique("v.*"),
	} {
		r := attach(st.Fields{"v": st.Map(st.Sensitive), "open": st.Map(), "validated": validated}, rule)
		result := play(t, plantest.Case{Resource: r, Engine: plantest.Builtin}, plantest.Step{State: `{"v":{"hunter2":"a"}}`, Config: config, PlanOnly: true})
		if said := fmt.Sprint(result.Decisions, result.Err); strings.Contains(strings.ToLower(said), key) || said == "[] <nil>" {
			t.Errorf("%s: %s", config, said)
		}
	}
}
