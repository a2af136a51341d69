package customizediff_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestComputedIf(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"body":    st.String(st.Suppress(diffsuppress.JSON)),
		"etag":    st.String(st.ComputedOnly),
		"version": st.Int(st.Computed),
		"urls":    st.Strings(st.ComputedOnly),
		"ids":     st.Strings(st.ComputedOnly, st.AsSet),
		"facts":   st.Map(st.ComputedOnly),
	}
	all := []string{"etag", "facts", "ids", "urls", "version"}
	chain := rules(
		customizediff.ComputedIf(customizediff.Changed("body"), "etag", "version"),
		customizediff.ComputedIf(customizediff.Changed("etag"), "urls", "ids", "facts"),
	)
	tests := []struct {
		reason, config string
		unknown        []string
	}{
		{"changed", `body = "[2]"`, all},
		{"deleted", ``, all},
		{"unknown", `body = unknown("[1]")`, all},
		{"suppressed", `body = "[ 1 ]"; other = "x"`, nil},
		{"the config sets it", `body = "[2]"; version = 3`, all[:4]},
	}
	for _, test := range tests {
		for _, r := range []*schema.Resource{attach(fields, chain...), build(fields, chain...)} {
			got := play(t, plantest.Case{Resource: r}, plantest.Step{
				State: `{"body":"[1]","etag":"e","version":1,"urls":["u"],"ids":["i"],"facts":{"k":"v"}}`, Config: test.config,
			})
			unknown := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return got.Planned.GetAttr(name).IsKnown() })
			if got.Err != nil || !slices.Equal(unknown, test.unknown) {
				t.Errorf("%s: error %v, unknown %v, want %v", test.reason, got.Err, unknown, test.unknown)
			}
		}
	}
}

func TestComputedIfOnCreateAndFromInsideABlock(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"disk": st.Blocks(st.Fields{"size": st.Int(), "note": st.String()}), "version": st.Int(st.Computed)}
	const stored = `{"disk":[{"size":1}],"version":1}`
	runBoth(t, fields, rules(customizediff.ComputedIf(customizediff.Changed("disk.*.size"), "version")), []st.Row{
		{Reason: "create keeps a configured value", Config: `version = 3; disk { size = 1 }`, Want: plantest.Create(), After: `{"version":3}`},
		{Reason: "the field changes", State: stored, Config: `disk { size = 2 }`, Want: plantest.Update("disk", "version"), PlanOnly: true},
		{Reason: "another field changes", State: stored, Config: `disk {; size = 1; note = "a"; }`, Want: plantest.Update("disk"), After: `{"version":1}`},
	})
}

func TestDefaultLabels(t *testing.T) {
	t.Parallel()
	defaults, known, remote := map[string]string{"env": "dev", "team": "a"}, true, map[string]string{}
	labels := customizediff.DefaultLabels{Labels: "labels", All: "all", Defaults: func(any) (map[string]string, bool) { return defaults, known }}
	labels.IgnoreKey = func(key string) bool { return key == "sys" }
	r := attach(st.Fields{"labels": st.Map(), "all": st.Map(st.ComputedOnly)}, labels)
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return diag.FromErr(labels.Set(d, meta, remote))
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId("one")
		remote = labels.Merged(d, meta)
		return r.ReadContext(ctx, d, meta)
	}
	r.CreateContext, r.UpdateContext = write, write
	planned := func(want string) func(testing.TB, plantest.Result) {
		return func(t testing.TB, r plantest.Result) {
			st.CheckValues(t, cty.ObjectVal(map[string]cty.Value{"all": r.Planned.GetAttr("all")}), `{"all":`+want+`}`)
			st.CheckValues(t, r.State, `{"all":`+want+`}`)
		}
	}
	unknown := func(t testing.TB, r plantest.Result) {
		if r.Planned.GetAttr("all").IsKnown() {
			t.Errorf("all is planned as %#v", r.Planned.GetAttr("all"))
		}
	}
	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
		{Config: `labels = { team = "b", env = null }`, Want: plantest.Create(), Check: planned(`{"env":"dev","team":"b"}`)},
		{Config: `labels = { team = "a" }`, Want: plantest.Update("labels", "all"), Check: planned(`{"env":"dev","team":"a"}`)},
		{Config: ``, Want: plantest.Update("labels"), Check: planned(`{"env":"dev","team":"a"}`)},
		{Drift: func() { defaults = map[string]string{"env": "prod"} }, Want: plantest.Update(), Check: planned(`{"env":"prod"}`)},
		{Drift: func() { remote["env"] = "changed" }, Want: plantest.Update("all"), Check: planned(`{"env":"prod"}`)},
		{Drift: func() { remote["added"] = "x" }, Want: plantest.Update("labels", "all"), Check: planned(`{"env":"prod"}`)},
		{Drift: func() { remote["sys"] = "x" }, Want: plantest.NoChange(), Check: planned(`{"env":"prod"}`)},
		{Config: `labels = { a = unknown("x") }`, Want: plantest.Update("labels"), Check: unknown},
		{Config: `labels = { a = "" }`, Want: plantest.Update("labels", "all"), Check: func(t testing.TB, r plantest.Result) {
			st.CheckValues(t, r.State, `{"all":{"a":"","env":"prod"}}`)
		}},
		{Drift: func() { known = false }, PlanOnly: true, Want: plantest.Update("all"), Check: unknown},
		{Drift: func() { defaults, known = nil, true }, Config: `other = "x"`, Want: plantest.Update(), Check: planned(`{}`)},
		{State: `{"other":"x","all":null}`, Config: `other = "x"`, PlanOnly: true, Want: plantest.NoChange()},
	}})
}
