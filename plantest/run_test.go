package plantest_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

func wantFailure(t *testing.T, c plantest.Case, want string) {
	t.Helper()
	got := failureOf(t, func(t testing.TB) { plantest.Run(t, c) })
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("got the failure %q, want %q", got, want)
	}
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	r := resourceOf(fields{
		"name": text(forceNew), "zone": text(forceNew), "size": integer(), "note": text(), "tier": text(computed), "tags": mapOf(text()),
		"rule": blockSet(fields{"port": integer(), "proto": text()}), "boom": text(when(func(_, _ string) bool { panic("oops") })),
	})
	const (
		state = `{"name": "a", "size": 1, "tags": {"a": "1"}, "rule": [{"port": 1, "proto": "tcp"}]}`
		same  = "name = \"a\"\nsize = 1\ntags = { a = 1 }\nrule {\nport = 1\nproto = \"tcp\"\n}\n"
	)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(same) }
	twoUpdates := edit("size = 1", "size = 2", "a = 1", "a = 2")
	for _, c := range []struct {
		reason, config string
		want           plantest.Outcome
		failure        string
	}{
		{"any plan meets the zero outcome", twoUpdates, plantest.Outcome{}, ""},
		{"an error does not", `size = "x"`, plantest.Outcome{}, "want no error, got an error: plan: Incorrect attribute value type"},
		{"another action", same, create, "step 1 of 1: want create, got no change"},
		{"no paths mean any", twoUpdates, update(), ""},
		{"a parent covers its keys", twoUpdates, update("tags", "size"), ""},
		{"a star covers a key", twoUpdates, update("tags.*", "size"), ""},
		{"a change that is not named", twoUpdates, update("size"), `want update of size, got update of size, tags["a"]`},
		{"a Computed value that is configured must be named", twoUpdates + `tier = "x"`, update("size", "tags"), "got update of size, tags[\"a\"], tier"},
		{"an unknown that is not Computed must be named", twoUpdates + `note = unknown("x")`, update("size", "tags"), "got update of note, size"},
		{"a name that does not change", twoUpdates, update("size", "tags", "note"), "want update of"},
		{"another key", twoUpdates, update("size", `tags["b"]`), "want update of"},
		{"a field of a set", edit("port = 1", "port = 2"), update("rule.*.port"), ""},
		{"another field of a set", edit("port = 1", "port = 2"), update("rule.*.proto"), "got update of rule"},
		{"a path through a number", twoUpdates, update("size.x", "tags"), "want update of"},
		{"a replacement is no update", edit(`"a"`, `"b"`), update("name"), "got replace forced by name"},
		{"what merely changes does not force", edit(`"a"`, `"b"`, "size = 1", "size = 2"), replace("name", "size"), "want replace forced by name, size"},
		{"a second forcing path", edit(`"a"`, `"b"`) + `zone = "z"`, replace("name"), "got replace forced by name, zone"},
		{"an error that does not come", same, fails("x"), `want an error containing "x", got no change`},
		{"another error", `size = "x"`, fails("quota"), "got an error: plan: Incorrect"},
		{"white space in an error", `size = "x"`, fails("attribute\n  value"), ""},
		{"a panic is not just any error", `boom = "x"`, fails("oops"), "run_test.go"},
		{"a panic that is asked for", `boom = "x"`, fails("panicked: oops"), ""},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			wantFailure(t, plantest.Case{Resource: r, Steps: []step{planned(state, c.config, c.want)}}, c.failure)
		})
	}
}

func TestOutcomePanicsOnBadPaths(t *testing.T) {
	t.Parallel()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "plantest.Update: 2 errors") {
			t.Errorf("got %s", got)
		}
	}()
	update("a[0]", "b", "c..d")
}

func TestMistakesInACase(t *testing.T) {
	t.Parallel()
	r := resourceOf(fields{"x": text()})
	many := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}
	for i := range 12 {
		many.ResourcesMap[fmt.Sprintf("test_%02d", i)] = r
	}
	one := []step{{}}
	for want, c := range map[string]plantest.Case{
		"has no steps":                   {Resource: r},
		"set exactly one of":             {Resource: r, Provider: many, Steps: one},
		"test_08, test_09, ...]":         {Provider: many, Steps: one},
		`Case.Type is "test_gadget"`:     {Server: widget{}.scenario("").build().Server, Type: "test_gadget", Steps: one},
		"the SDK rejects the schema":     {Resource: resourceOf(fields{"x": text(required, computed)}), Steps: one},
		`there is no engine "pulumi"`:    {Resource: r, Engine: "pulumi", Steps: one},
		"(ProviderConfig, line 1)":       {Resource: r, ProviderConfig: "x = = 1", Steps: one},
		"Step.State is not a JSON":       {Resource: r, Steps: []step{{State: `x = 1`}}},
		"set only one of Step.State":     {Resource: r, Steps: []step{{State: `{}`, Import: "a"}}},
		"Step.StateVersion needs":        {Resource: r, Steps: []step{{StateVersion: 1}}},
		"A static list expression is":    {Resource: r, Steps: []step{{Config: ignoring("x", "")}}},
		`"no_such_setting" is not`:       {Resource: r, Engine: plantest.Builtin, Steps: []step{{Config: "lifecycle { no_such_setting = [] }"}}},
		"step 2 of 2: want create, got ": {Resource: r, Steps: []step{then(``, create), then(``, create)}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			wantFailure(t, c, want)
		})
	}
}

func TestAnUnwantedPlanIsNotApplied(t *testing.T) {
	t.Parallel()
	a := &api{notes: map[string]string{"old": "n"}}
	s := applied(oldState, `name = "new"`, update())
	s.Check = func(t testing.TB, _ plantest.Result) { t.Errorf("Check was called") }
	got := failureOf(t, func(t testing.TB) { plantest.Run(t, plantest.Case{Resource: a.resource(), Steps: []step{s}}) })
	if !strings.Contains(got, `"old" -> "new" # forces replacement`) || strings.Contains(got, "Check") || len(a.calls) > 0 {
		t.Errorf("the API saw %v, and the failure is %s", a.calls, got)
	}
}

func TestPlayReturnsEachStepBegun(t *testing.T) {
	t.Parallel()
	results, err := plantest.Play(context.Background(), plantest.Case{
		Resource: resourceOf(fields{"x": text(forceNew, deprecated), "y": listOf(integer())}),
		Steps:    []step{then(`x = 1`, create), then("x = unknown(2)\ny = [3]", noChange), then(``, noChange)},
	})
	if err == nil || len(results) != 2 {
		t.Fatalf("got %d results and %v", len(results), err)
	}
	r := results[1]
	got := []any{r.Action, r.Changed, r.ForcesReplacement, r.Prior.GetAttr("x"), r.Planned.GetAttr("x"), r.State.GetAttr("x"), results[0].Warnings}
	want := []any{
		plantest.ActionReplace, []string{"id", "x", "y.0"}, []string{"x"}, cty.StringVal("1"), cty.UnknownVal(cty.String), cty.StringVal("1"),
		[]string{"Argument is deprecated: Use another."},
	}
	if diff := cmp.Diff(want, got, cmp.Comparer(cty.Value.RawEquals)); diff != "" {
		t.Error(diff)
	}
}

func TestParallelCasesShareAProvider(t *testing.T) {
	t.Parallel()
	p := providerOf(resourceOf(fields{"x": text(forceNew)}))
	r := p.ResourcesMap["test_thing"]
	r.CreateContext = (&api{}).call("read", func(d data) { d.SetId("id") })
	r.ReadContext, r.DeleteContext = schema.NoopContext, schema.NoopContext
	p.ConfigureFunc = func(data) (any, error) { return "client", nil } //nolint:staticcheck // the shortest way to have a meta
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, plantest.Case{Provider: p, Steps: []step{then(`x = 1`, create), then(`x = 2`, replace("x"))}})
			if p.Meta() != nil {
				t.Error("the shared provider was configured")
			}
		})
	}
}

func TestChoiceOfEngine(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("CI", "")
	t.Setenv("PLANTEST_ENGINE", "tofu")
	c := plantest.Case{Resource: resourceOf(fields{"x": text()}), Steps: []step{then(``, create)}}
	wantFailure(t, c, `starting the engine: exec: "tofu"`)
	c.Engine = plantest.Builtin
	wantFailure(t, c, "")

	clis := func() string {
		return failureOf(t, func(t testing.TB) { t.Errorf("%v", plantest.CLIs(t)) })
	}
	if got := clis(); !strings.HasPrefix(got, "skip: neither") {
		t.Errorf("with no CLI: %s", got)
	}
	name := "terraform"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if err := os.WriteFile(filepath.Join(bin, name), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := clis(); got != "[terraform]\n" {
		t.Errorf("with one CLI: %s", got)
	}
	t.Setenv("CI", "true")
	if got := clis(); !strings.HasPrefix(got, "CI needs both") {
		t.Errorf("with one CLI under CI: %s", got)
	}
}
