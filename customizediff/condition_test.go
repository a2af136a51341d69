package customizediff_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// verdict returns what a condition says, read off two plans: only a true one
// replaces, and an unknown one does too under ReplaceIfUnknown.
func verdict(t *testing.T, fields st.Fields, c customizediff.Condition, state, config string) string {
	t.Helper()
	rule := customizediff.ForceNewIf(c, "other")
	replaces := func(rule customizediff.Rule) bool {
		got := play(t, plantest.Case{Resource: attach(fields, rule)}, plantest.Step{State: state, Config: `other = "x"; ` + config, PlanOnly: true})
		if got.Err != nil {
			t.Fatal(got.Err)
		}
		return got.Action == plantest.ActionReplace
	}
	switch {
	case replaces(rule):
		return "true"
	case replaces(customizediff.ReplaceIfUnknown(rule)):
		return "unknown"
	}
	return "false"
}

func TestConditions(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"tier":   st.String(st.Suppress(diffsuppress.FoldCase)),
		"mode":   st.String(st.Default("fast")),
		"zone":   st.String(st.Computed),
		"ratio":  st.Float(),
		"names":  st.Strings(),
		"backup": st.Blocks(st.Fields{"on": st.Bool(st.Default(true))}),
	}
	equals, gold := customizediff.Equals, customizediff.Equals("tier", "gold")
	longer := customizediff.Satisfies("names", func(names []string) bool { return len(names) > 1 })
	asksSDK := customizediff.Func(func(_ context.Context, d *schema.ResourceDiff, _ any) (bool, error) {
		return d.Get("tier") == "", nil
	}, "tier")
	tests := []struct {
		reason              string
		condition           customizediff.Condition
		state, config, want string
	}{
		{"equal", gold, `{}`, `tier = "gold"`, "true"},
		{"deleted", gold, `{"tier":"gold"}`, ``, "false"},
		{"unknown", gold, `{"tier":"gold"}`, `tier = unknown("gold")`, "unknown"},
		{"suppressed, so as stored", gold, `{"tier":"gold"}`, `tier = "GOLD"`, "true"},
		{"a schema default", equals("mode", "fast"), `{"mode":"slow"}`, ``, "true"},
		{"a computed value", equals("zone", "eu"), `{"zone":"eu"}`, ``, "true"},
		{"a float", equals("ratio", 0.1), `{}`, `ratio = 0.1`, "true"},
		{"null is zero", equals("flag", false), `{}`, ``, "true"},
		{"a default in a block", equals("backup.0.on", true), `{}`, `backup {}`, "true"},
		{"no default in an absent block", equals("backup.0.on", true), `{}`, ``, "false"},
		{"an unknown block", equals("backup.0.on", true), `{}`, `dynamic "backup" {; for_each = unknown([1]); content {}; }`, "unknown"},
		{"some element", equals("names.*", "b"), `{}`, `names = [unknown("a"), "b"]`, "true"},
		{"perhaps some element", equals("names.*", "b"), `{}`, `names = [unknown("a"), "c"]`, "unknown"},
		{"a removed element", equals("names.*", "b"), `{"names":["a","b"]}`, `names = ["a"]`, "false"},
		{"one of", customizediff.OneOf("tier", "a", "b"), `{}`, `tier = "b"`, "true"},
		{"none of", customizediff.OneOf("tier", "a", "b"), `{}`, `tier = "c"`, "false"},
		{"a block is set", customizediff.IsSet("backup"), `{}`, `backup {}`, "true"},
		{"an empty list is not", customizediff.IsSet("names"), `{"names":["a"]}`, `names = []`, "false"},
		{"changed", customizediff.Changed("zone", "tier"), `{"tier":"a"}`, `tier = "b"`, "true"},
		{"a suppressed change", customizediff.Changed("tier"), `{"tier":"a"}`, `tier = "A"`, "false"},
		{"null to false", customizediff.Changed("flag"), `{}`, `flag = false`, "false"},
		{"perhaps changed", customizediff.Changed("tier"), `{"tier":"a"}`, `tier = unknown("a")`, "unknown"},
		{"prior", customizediff.Prior(gold), `{"tier":"gold"}`, `tier = unknown("a")`, "true"},
		{"not prior", customizediff.Prior(gold), `{}`, `tier = "gold"`, "false"},
		{"not unknown", customizediff.Not(gold), `{}`, `tier = unknown("a")`, "unknown"},
		{"false and unknown", customizediff.And(gold, flagOn), `{}`, `tier = unknown("a")`, "false"},
		{"true and unknown", customizediff.And(gold, flagOn), `{}`, `flag = true; tier = unknown("a")`, "unknown"},
		{"true or unknown", customizediff.Or(gold, flagOn), `{}`, `flag = true; tier = unknown("a")`, "true"},
		{"false or unknown", customizediff.Or(gold, flagOn), `{}`, `tier = unknown("a")`, "unknown"},
		{"satisfied", longer, `{}`, `names = ["a", "b"]`, "true"},
		{"not asked about an unknown", longer, `{}`, `names = ["a", unknown("b")]`, "unknown"},
		{"a whole block", customizediff.Satisfies("backup.0", cty.Value.IsNull), `{}`, ``, "true"},
		{"the author's function", asksSDK, `{}`, ``, "true"},
		{"what it reads is unknown", asksSDK, `{}`, `tier = unknown("a")`, "unknown"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			if got := verdict(t, fields, test.condition, test.state, test.config); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestFuncGetsMetaOnceAndCanFail(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	ask := customizediff.Func(func(_ context.Context, _ *schema.ResourceDiff, meta any) (bool, error) {
		calls.Add(1)
		return false, fmt.Errorf("asked %v", meta)
	})
	provider := &schema.Provider{
		Schema:               st.Fields{"region": st.String()},
		ResourcesMap:         map[string]*schema.Resource{"test_thing": attach(st.Fields{"names": st.Strings()}, customizediff.ForceNewIf(ask, "names.*"))},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) { return d.Get("region"), nil },
	}
	plantest.Run(t, plantest.Case{Provider: provider, ProviderConfig: `region = "eu"`, Engine: plantest.Builtin, Steps: []plantest.Step{
		{State: `{}`, Config: `names = ["a", "b", "c"]`, PlanOnly: true, Want: plantest.Error("asked eu")},
	}})
	if calls.Load() != 1 {
		t.Errorf("called %d times", calls.Load())
	}
}

func TestANumberThatDoesNotFitIsAnErrorWithoutTheValue(t *testing.T) {
	t.Parallel()
	positive := customizediff.Satisfies("n", func(n int) bool { return n > 0 })
	r := attach(st.Fields{"n": st.Int()}, customizediff.RequiredIf(positive, "n is positive", "other"))
	got := play(t, plantest.Case{Resource: r}, plantest.Step{Config: `n = 1e77`, PlanOnly: true})
	if text := fmt.Sprint(got.Err); !strings.Contains(text, "n: the number is out of range") {
		t.Errorf("got %s", text)
	}
}
