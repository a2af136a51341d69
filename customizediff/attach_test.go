package customizediff_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestAttachListsEveryMistake(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"os":     st.String(st.ForceNew),
		"name":   st.String(),
		"size":   st.Int(),
		"etag":   st.String(st.ComputedOnly),
		"secret": st.String(st.WriteOnly),
		"meta":   st.Map(st.ForceNew),
		"disk":   st.Blocks(st.Fields{"image": st.String(st.ForceNew), "id": st.String(st.ComputedOnly), "size": st.Int()}),
		"one":    st.Strings(func(s *schema.Schema) { s.MaxItems = 1 }),
		"boot":   st.Blocks(st.Fields{"uid": st.String(st.ComputedOnly), "names": st.Strings()}, st.Required),
		"rule":   st.Blocks(st.Fields{"port": st.Int()}, st.AsSet),
	}
	ask := customizediff.Func(func(context.Context, *schema.ResourceDiff, any) (bool, error) { return true, nil })
	tests := []struct {
		rule customizediff.Rule
		want string
	}{
		{nil, "a rule is nil"},
		{customizediff.ForceNewIf(flagOn, "nane"), `no attribute "nane"; the nearest is "name"`},
		{customizediff.ForceNewIf(flagOn, "meta.key"), `write meta["key"]`},
		{customizediff.ForceNewIf(flagOn, "disk.size"), "write disk.0 or disk.*"},
		{customizediff.ForceNewIf(flagOn, "rule.0.port"), "rule is a set"},
		{customizediff.ForceNewIf(flagOn, "name.0"), "is a primitive"},
		{customizediff.ForceNewIf(flagOn, "disk.0.1"), "expected an attribute name"},
		{customizediff.ForceNewIf(flagOn, "port"), "write its whole path, rule.*.port"},
		{customizediff.ForceNewIf(flagOn, "one.1"), "has MaxItems 1"},
		{customizediff.Forbid(customizediff.Cleared, "name", "size"), "Forbid takes a reason before its paths"},
		{customizediff.PairBy("disk", "id", map[string]equiv.Form{"sise": equiv.Exact}), `the nearest is "size"`},
		{customizediff.ForceNewIf(flagOn), "ForceNewIf has no path"},
		{customizediff.ForceNewIf(flagOn, "os"), `"os" has ForceNew: true, which would replace the resource whatever ForceNewIf`},
		{customizediff.ForceNewIf(flagOn, `meta["k"]`), `"meta" has ForceNew`},
		{customizediff.ForceNewIf(flagOn, "disk"), `"disk.*.image" has ForceNew`},
		{customizediff.ForceNewIf(flagOn, "disk.0"), `"disk.0.image" has ForceNew`},
		{customizediff.ForceNewIf(flagOn, "secret"), "write-only"},
		{customizediff.ForceNewIf(flagOn, "disk.*.id"), "only computed"},
		{customizediff.ForceNewIf(customizediff.Condition{}, "name"), "Condition is empty"},
		{customizediff.ForceNewIf(customizediff.Equals("size", "1"), "name"), `"size" is not comparable with a string`},
		{customizediff.ForceNewIf(customizediff.Equals("size", nil), "name"), "not comparable with a <nil>"},
		{customizediff.ForceNewIf(customizediff.OneOf[int]("size"), "name"), "no values"},
		{customizediff.ForceNewOn(customizediff.Transition{}, "name"), "empty Transition"},
		{customizediff.ForceNewOn(customizediff.Decreased, "name"), "use QuantityDecreased, VersionDecreased"},
		{customizediff.ForceNewOn(customizediff.Decreased, "rule.*.port"), "add PairBy"},
		{customizediff.ForceNewOn(customizediff.Custom(func(_, _ bool) bool { return true }), "name"), `"name" is not a bool`},
		{customizediff.ForceNewOn(customizediff.Custom(func(_, _ float64) bool { return true }), "flag"), `"flag" is not a number`},
		{customizediff.PairBy("name", "x", nil), "not a list or set of blocks"},
		{customizediff.PairBy("rule", "prot", nil), `the nearest is "port"`},
		{customizediff.ComputedIf(flagOn, "name"), `"name" is not Computed`},
		{customizediff.ComputedIf(flagOn, "disk.0.id"), "must be a top-level attribute"},
		{customizediff.ComputedIf(flagOn), "ComputedIf has no path"},
		{customizediff.ForceNewIf(flagOn, "boot.0.uid"), `"boot.0.uid" is only computed`},
		{customizediff.ForceNewIf(customizediff.Func(nil), "name"), "Func has a nil function"},
		{customizediff.ForceNewIf(customizediff.Satisfies[string]("name", nil), "size"), "Satisfies has a nil function"},
		{customizediff.ForceNewOn(customizediff.Custom[int](nil), "size"), "Custom has a nil function"},
		{customizediff.Reinstall{Enabled: "flag", On: []string{"name"}, Allowed: "boot.*.names"}, "without *"},
		{customizediff.Conflicts("name"), "two or more"},
		{customizediff.DisjointKeys("meta"), "DisjointKeys needs two"},
		{customizediff.Unique("name"), "has no *"},
		{customizediff.KeyCheck{}.In("meta"), "KeyCheck is empty"},
		{customizediff.Reinstall{Enabled: "flag", On: []string{"os"}}, "whatever Reinstall decides"},
		{customizediff.Reinstall{Enabled: "flag", On: []string{"name"}, Allowed: "one.*"}, "is not a list or set of strings"},
		{customizediff.Reinstall{Enabled: "size"}, "nothing in On"},
		{customizediff.Reinstall{Enabled: "flag", On: []string{"name"}, Also: map[string]customizediff.Condition{"size": ask}}, "cannot use Func"},
		{customizediff.PairBy("disk", "size, names", nil), `no attribute "names"`},
		{customizediff.PairBy("boot", "names", nil), "must be a string, number or bool"},
		{customizediff.PairBy("boot", "uid", nil), "in both the config and the state"},
		{customizediff.ExactlyOneOf("name", "name"), "ExactlyOneOf needs two or more"},
		{customizediff.ForceNewIf(customizediff.Matches("name", "("), "size"), "missing closing )"},
		{customizediff.ForceNewIf(customizediff.Compare[int, int]("size", "size", nil), "name"), "Compare has a nil function"},
		{customizediff.SetIf(flagOn, "size", 1), `"size" is not Computed`},
		{customizediff.SetIf(flagOn, "etag", ""), "cannot plan an empty string"},
		{customizediff.ProviderDefault("etag", nil), "Optional and Computed"},
		{customizediff.KeyAlias{Attribute: "os", Map: "meta", Key: "k"}, "whatever KeyAlias decides"},
		{customizediff.KeyAlias{Attribute: "etag", Map: "name"}, "no Computed, default or StateFunc"},
		{customizediff.DefaultLabels{Labels: "meta", All: "meta"}, "no Defaults function"},
	}
	var all []customizediff.Rule
	for _, test := range tests {
		all = append(all, test.rule)
	}
	together := st.PanicText(func() { attach(fields, all...) })
	for _, test := range tests {
		alone := st.PanicText(func() { attach(fields, test.rule) })
		if !strings.Contains(alone, test.want) || !strings.Contains(together, test.want) {
			t.Errorf("want %q alone and among all the others; alone: %s", test.want, alone)
		}
	}
}

func TestBuildsMistakes(t *testing.T) {
	t.Parallel()
	if got := st.PanicText(func() { customizediff.Build(customizediff.ForceNewIf(flagOn, "a..b")) }); !strings.Contains(got, "a name is missing") {
		t.Errorf("a malformed path: %q", got)
	}
	st.Run(t, build(st.Fields{"os": st.String(st.ForceNew)}, customizediff.ForceNewIf(flagOn, "os", "nope")), []st.Row{
		{Reason: "a static ForceNew fails the first plan", Config: `os = "a"`, Want: plantest.Error(`"os" has ForceNew`)},
	})
}

func TestBuildNeverLetsAChangeThrough(t *testing.T) {
	t.Parallel()
	rule := customizediff.ForceNewIf(flagOn, "v")
	st.Run(t, build(st.Fields{"v": st.String()}, rule), []st.Row{
		{
			Reason: "an unknown over nothing",
			State:  `{}`, Config: `flag = true; v = unknown("a")`, Want: plantest.Error("cannot plan here"),
		},
	})
	st.Run(t, build(st.Fields{"v": st.String(), "id": st.String(st.Computed)}, rule), []st.Row{
		{Reason: "the same, with id declared", State: `{}`, Config: `flag = true; v = unknown("a")`, Want: plantest.Replace()},
	})
}

func TestAttachKeepsWhatTheResourceHas(t *testing.T) {
	t.Parallel()
	fields := resource(st.Fields{"digest": st.String(st.ComputedOnly), "zones": st.Strings(st.ComputedOnly)}).Schema
	r := &schema.Resource{
		SchemaFunc: func() st.Fields { return fields },
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			switch d.Get("other") {
			case "fail":
				return errors.New("the resource's own")
			case "set":
				return d.SetNew("digest", "new")
			case "same":
				return d.SetNew("zones", []string{"a"})
			case "unknown":
				return d.SetNewComputed("zones")
			}
			return nil
		},
	}
	published := r.CoreConfigSchema().Attributes["id"]
	customizediff.Attach(r, customizediff.ForceNewIf(flagOn, "digest", "zones"))
	if diff := cmp.Diff(published, r.CoreConfigSchema().Attributes["id"], cmp.Comparer(cty.Type.Equals)); diff != "" || fields["id"] != nil {
		t.Errorf("the published schema, or the author's map, changed:\n%s", diff)
	}
	st.Run(t, r, []st.Row{
		{Reason: "its error", State: `{}`, Config: `other = "fail"`, Want: plantest.Error("the resource's own")},
		{
			Reason: "what it sets",
			State:  `{"digest":"old","zones":["a"]}`, Config: `flag = true; other = "set"`, Want: plantest.Replace(),
		},
		{
			Reason: "what it sets to the same",
			State:  `{"digest":"old","zones":["a"]}`,
			Config: `flag = true; other = "same"`,
			Want:   plantest.Update("flag", "other"),
		},
		{
			Reason:   "what it makes unknown",
			State:    `{"digest":"old","zones":["a"]}`,
			Config:   `flag = true; other = "unknown"`,
			Want:     plantest.Replace(),
			PlanOnly: true,
		},
		{Reason: "id still cannot be configured", Config: `id = "x"`, Want: plantest.Error("id is set by the provider")},
	})
}

func TestReplacement_LoggedWithoutValue(t *testing.T) {
	t.Setenv("TF_LOG_PROVIDER", "debug")
	var output bytes.Buffer
	r := resource(st.Fields{"disk": st.Blocks(st.Fields{"key": st.String()})})
	rule := customizediff.Build(customizediff.ForceNewOn(customizediff.ChangedOnceSet, "disk.*.key"))
	_, _, line, _ := runtime.Caller(0)
	r.CustomizeDiff = func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		return rule(tflogtest.RootLogger(ctx, &output), d, meta)
	}
	play(t, plantest.Case{Resource: r}, plantest.Step{State: `{"disk":[{"key":"a"}]}`, Config: `disk { key = "b" }`, PlanOnly: true})
	got, err := tflogtest.MultilineJSONDecode(&output)
	want := []map[string]any{{
		"@level": "debug", "@module": "provider", "@message": "tfschemakit decision", "effect": "replaced",
		"source": "ForceNewOn(ChangedOnceSet)", "path": "disk.0.key", "declared_at": fmt.Sprintf("attach_test.go:%d", line-1),
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, (-want +got):\n%s", err, diff)
	}
}
