package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// compareCase lists the expected findings as "path: kind".
type compareCase struct {
	name     string
	old, new *schema.Resource
	expected []string
}

func runCompareCases(t *testing.T, cases []compareCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			checkComparison(t, plantest.Version{Resource: c.old}, plantest.Version{Resource: c.new}, c.expected)
		})
	}
}

// checkComparison checks the findings, and that the step of each reproduces it in both versions.
func checkComparison(t *testing.T, oldVersion, newVersion plantest.Version, expected []string) plantest.Report {
	t.Helper()
	report, err := plantest.Comparer{Old: oldVersion, New: newVersion}.Report(t.Context())
	if err != nil {
		t.Fatalf("%v\n%v", err, report.NotProbed)
	}
	var actual []string
	for _, f := range report.Findings {
		actual = append(actual, at(f.Path, f.Check)...)
		// A plan test rejects a state with a removed attribute, and one step cannot follow an apply.
		if slices.ContainsFunc(report.Findings, isRemoval) || strings.Contains(f.Detail, "after its first apply") {
			continue
		}
		oldResult, newResult := replayFinding(t, oldVersion, f), replayFinding(t, newVersion, f)
		if oldResult.Err != nil || !reproducesKind(f.Check, oldResult, newResult) {
			t.Errorf("the step does not reproduce the finding:\n%v\nold: %s %v\nnew: %s %v", f, oldResult.Action, oldResult.Err, newResult.Action, newResult.Err)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual))); diff != "" {
		t.Errorf("findings (-expected +actual):\n%s\n%v", diff, report)
	}
	if expected == nil && len(report.NotProbed) > 0 {
		t.Errorf("expected everything to be compared, got %v", report.NotProbed)
	}
	return report
}

func isRemoval(f plantest.Finding) bool { return strings.HasSuffix(f.Cause, " is removed") }

func replayFinding(t *testing.T, v plantest.Version, f plantest.Finding) plantest.Result {
	t.Helper()
	results, err := plantest.Play(t.Context(), plantest.Case{Resource: v.Resource, Server6: v.Server6, Engine: plantest.Builtin, Steps: []plantest.Step{f.Step()}})
	if len(results) == 0 {
		t.Fatalf("replaying %v: %v", f, err)
	}
	return results[0]
}

func reproducesKind(kind plantest.AuditCheck, oldResult, newResult plantest.Result) bool {
	switch kind {
	case plantest.StateRejected, plantest.ConfigRejected:
		return newResult.Err != nil
	case plantest.NewReplacement:
		return oldResult.Action != "replace" && newResult.Action == "replace"
	case plantest.SuppressedChange:
		return oldResult.Action != "no change" && newResult.Action == "no change"
	case plantest.LostReplacement:
		return oldResult.Action == "replace" && newResult.Action == "update"
	case plantest.NewUpdate:
		return oldResult.Action == "no change" && newResult.Action == "update"
	}
	return true
}

// newResourceWith returns a resource with a required name and the attribute x.
func newResourceWith(x *schema.Schema) *schema.Resource {
	return resourceOf(fields{"name": text(required), "x": x})
}

func withUpgrader(r *schema.Resource, upgrade func(rawState) (rawState, error)) *schema.Resource {
	r.SchemaVersion, r.StateUpgraders = 1, []schema.StateUpgrader{{
		Type:    r.CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state rawState, _ any) (rawState, error) { return upgrade(state) },
	}}
	return r
}

func oneOf(values ...string) option { return valid(validation.StringInSlice(values, false)) }

func TestCompare_Plans(t *testing.T) {
	t.Parallel()
	x := newResourceWith
	replacesFor := func(value string) *schema.Resource {
		return hooked(fields{"x": text(required, oneOf(strings.Fields("a b c d e f g h i j k l m n o p")...))}, func(d resourceDiff, _ any) error {
			return forceNewIf("x", func(d resourceDiff) bool { return d.HasChange("x") && d.Get("x") == value })(d)
		})
	}
	replacesOnShrink := hooked(fields{"x": integer(required)}, func(d resourceDiff, _ any) error {
		return forceNewIf("x", func(d resourceDiff) bool { before, after := d.GetChange("x"); return after.(int) < before.(int) })(d)
	})
	replacesWhileLocked := hooked(fields{"x": text(), "locked": flag()}, func(d resourceDiff, _ any) error {
		return forceNewIf("x", func(d resourceDiff) bool { return d.HasChange("x") && d.Get("locked").(bool) })(d)
	})
	trailingDot := when(func(o, n string) bool { return o != "" && strings.TrimSuffix(o, ".") == strings.TrimSuffix(n, ".") })
	runCompareCases(t, []compareCase{
		{"ForceNew added", x(text()), x(text(forceNew)), at("x", plantest.NewReplacement)},
		{"ForceNew added in a block", x(blocks(fields{"y": integer(), "z": text()}, single)), x(blocks(fields{"y": integer(forceNew), "z": text()}, single)), at("x.0.y", plantest.NewReplacement)},
		{"replacement for one enum value", replacesFor("none"), replacesFor("o"), at("x", plantest.NewReplacement)},
		{"replacement in one direction", resourceOf(fields{"x": integer(required)}), replacesOnShrink, at("x", plantest.NewReplacement)},
		{"replacement while a sibling is set", resourceOf(fields{"x": text(), "locked": flag()}), replacesWhileLocked, at("x", plantest.NewReplacement)},
		{"default changed under ForceNew", x(text(forceNew, byDefault("a"))), x(text(forceNew, byDefault("b"))), at("x", plantest.NewReplacement)},
		{"suppressor removed under ForceNew", x(text(forceNew, foldCase)), x(text(forceNew)), at("x", plantest.NewReplacement)},
		{"ForceNew removed", x(text(forceNew)), x(text()), at("x", plantest.LostReplacement)},

		{"case suppressed", x(text()), x(text(foldCase)), at("x", plantest.SuppressedChange)},
		{"whitespace suppressed", x(text()), x(text(suppress(diffsuppress.TrimSpace))), at("x", plantest.SuppressedChange)},
		{"order suppressed", x(listOf(text())), x(listOf(text(), suppress(diffsuppress.IgnoreOrder))), at("x", plantest.SuppressedChange)},
		{"deletion suppressed", x(text()), x(text(computed)), at("x", plantest.SuppressedChange)},
		{"replacement suppressed", x(text(forceNew)), x(text(forceNew, always)), at("x", plantest.SuppressedChange)},

		{"case suppressor removed", x(text(foldCase)), x(text()), at("x", plantest.NewUpdate)},
		{"JSON suppressor removed", x(text(suppress(structure.SuppressJsonDiff))), x(text()), at("x", plantest.NewUpdate)},
		{"trailing dot suppressor removed in a block", x(blocks(fields{"y": text(trailingDot)})), x(blocks(fields{"y": text()})), at("x.*.y", plantest.NewUpdate)},
		{"StateFunc removed", x(text(stateFunc(strings.ToUpper))), x(text()), at("x", plantest.NewUpdate)},
		{"default changed", x(integer(byDefault(1))), x(integer(byDefault(2))), at("x", plantest.NewUpdate)},
		{"Computed removed", x(text(computed)), x(text()), at("x", plantest.NewUpdate)},

		{name: "optional argument added", old: resourceOf(fields{"name": text(required)}), new: x(text(forceNew))},
		{name: "argument with a default added", old: resourceOf(fields{"name": text(required)}), new: x(flag(byDefault(true)))},
		{name: "computed list added", old: resourceOf(fields{"name": text(required)}), new: x(listOf(text(), readOnly))},
		{name: "read-only attribute is now derived in the plan", old: x(text(readOnly)), new: hooked(x(text(readOnly)).Schema, func(d resourceDiff, _ any) error {
			return d.SetNew("x", "derived")
		})},
		{name: "required becomes optional", old: x(text(required)), new: x(text())},
		{name: "attached with no declaration", old: x(blockSet(fields{"y": text(required), "z": integer()})), new: customizediff.Attach(x(blockSet(fields{"y": text(required), "z": integer()})))},
	})
}

func TestCompare_Validation(t *testing.T) {
	t.Parallel()
	x, rejected := newResourceWith, at("x", plantest.ConfigRejected)
	inSet := func(y *schema.Schema) *schema.Resource { return x(blockSet(fields{"y": y, "z": text()})) }
	runCompareCases(t, []compareCase{
		{"enum value removed", x(text(oneOf("a", "b", "c", "d"))), x(text(oneOf("a", "b", "d"))), rejected},
		{"enum value removed in a set", inSet(text(oneOf("a", "b", "c"))), inSet(text(oneOf("a", "b"))), at("x.*.y", plantest.ConfigRejected)},
		{"required enum replaced", x(text(required, oneOf("a", "b"))), x(text(required, oneOf("c", "d"))), rejected},
		{"range narrowed", x(integer(valid(validation.IntBetween(1, 100)))), x(integer(valid(validation.IntBetween(1, 50)))), rejected},
		{"length narrowed", x(text(valid(validation.StringLenBetween(1, 64)))), x(text(valid(validation.StringLenBetween(1, 32)))), rejected},
		{"validator and ForceNew added", x(text()), x(text(forceNew, valid(validation.IsCIDR))), at("x", plantest.ConfigRejected, plantest.NewReplacement)},
		{"MaxItems added", x(listOf(text())), x(listOf(text(), single)), rejected},
		{"conflict added", resourceOf(fields{"x": text(), "y": text()}), resourceOf(fields{"x": text(conflicts("y")), "y": text()}), rejected},
		{"hook rejects an edit", x(text()), hooked(x(text()).Schema, func(d resourceDiff, _ any) error {
			return refuseIf("x is immutable", func(d resourceDiff) bool { return d.Id() != "" && d.HasChange("x") })(d)
		}), rejected},
		{"hook panics", x(text()), hooked(x(text()).Schema, func(d resourceDiff, _ any) error {
			if value := d.Get("x").(string); value != "" {
				_ = value[1000]
			}
			return nil
		}), rejected},

		{name: "enum value added", old: x(text(oneOf("a", "b"))), new: x(text(oneOf("a", "b", "c")))},
		{name: "validator removed", old: x(integer(valid(validation.IntBetween(1, 5)))), new: x(integer())},
	})
}

func TestCompare_States(t *testing.T) {
	t.Parallel()
	x := newResourceWith
	drop := func(name string) func(rawState) (rawState, error) {
		return func(state rawState) (rawState, error) { delete(state, name); return state, nil }
	}
	nested := func() *schema.Resource { return x(blocks(fields{"y": text(), "z": text(required)})) }
	runCompareCases(t, []compareCase{
		{"upgrader fails", x(text()), withUpgrader(x(text()), func(rawState) (rawState, error) { return nil, errors.New("unsupported") }), at("", plantest.StateRejected)},
		{"upgrader panics on a null", x(text()), withUpgrader(x(text()), func(s rawState) (rawState, error) { s["x"] = s["x"].(string); return s, nil }), at("", plantest.StateRejected)},
		{"upgrader panics on a sparse block", nested(), withUpgrader(nested(), func(s rawState) (rawState, error) {
			for _, block := range s["x"].([]any) {
				_ = block.(rawState)["y"].(string)[0]
			}
			return s, nil
		}), at("x", plantest.StateRejected)},
		{"schema version lowered", withUpgrader(x(text()), drop("none")), x(text()), at("", plantest.StateRejected)},
		{"type changed without an upgrader", x(listOf(text())), x(mapOf(text())), at("x", plantest.StateRejected, plantest.SchemaChange)},

		{"argument dropped", x(integer(forceNew)), withUpgrader(x(integer(forceNew)), drop("x")), at("x", plantest.ValueLost, plantest.NewReplacement)},
		{"computed list dropped", x(listOf(text(), readOnly)), withUpgrader(x(listOf(text(), readOnly)), drop("x")), at("x", plantest.ValueLost)},
		{"nested argument dropped", nested(), withUpgrader(nested(), func(s rawState) (rawState, error) {
			for _, block := range s["x"].([]any) {
				delete(block.(rawState), "y")
			}
			return s, nil
		}), at("x.*.y", plantest.ValueLost, plantest.NewUpdate)},
		{"upgrader returns nil", x(text()), withUpgrader(x(text()), func(rawState) (rawState, error) { return nil, nil }), at("", plantest.ValueLost)},

		{"upgrader needs a valid id", x(text(forceNew)), withUpgrader(x(text(required)), func(s rawState) (rawState, error) {
			return nil, fmt.Errorf("unexpected format of ID %q", s["id"])
		}), at("x", plantest.SchemaChange)},

		{name: "upgrader changes nothing", old: nested(), new: withUpgrader(nested(), drop("none"))},
		{name: "upgrader splits the id", old: x(text()), new: withUpgrader(x(text()), func(s rawState) (rawState, error) {
			s["id"] = strings.Split(s["id"].(string), ":")[1]
			return s, nil
		})},
	})
}

func TestCompare_Schemas(t *testing.T) {
	t.Parallel()
	x, changed := newResourceWith, at("x", plantest.SchemaChange)
	withoutX := resourceOf(fields{"name": text(required)})
	runCompareCases(t, []compareCase{
		{"argument removed", x(text()), withoutX, changed},
		{"required argument removed", x(text(required)), withoutX, changed},
		{"required argument removed and ForceNew added", x(text(required)), resourceOf(fields{"name": text(required, forceNew)}), append(at("name", plantest.NewReplacement), changed...)},
		{"computed attribute removed", x(text(readOnly)), withoutX, changed},
		{"block removed", x(blocks(fields{"y": text(), "z": text()})), withoutX, changed},
		{"nested argument removed", x(blocks(fields{"y": text(), "z": text()})), x(blocks(fields{"z": text()})), at("x.*.y", plantest.SchemaChange)},
		{"argument becomes read-only", x(text()), x(text(readOnly)), changed},
		{"argument becomes required", x(text()), x(text(required)), changed},
		{"read-only attribute becomes required", x(text(readOnly)), x(text(required)), changed},
		{"required argument added", withoutX, x(text(required)), changed},
		{"number becomes string", x(integer()), x(text()), changed},
		{"no longer sensitive", x(text(sensitive)), x(text()), changed},

		{name: "becomes sensitive", old: x(text()), new: x(text(sensitive))},
		{name: "optional block with a required argument added", old: withoutX, new: x(blocks(fields{"y": text(required)}))},
		{name: "computed block gains a field", old: x(blocks(fields{"y": text(readOnly)}, readOnly)), new: x(blocks(fields{"y": text(readOnly), "z": text(readOnly)}, readOnly))},
	})
}

func TestCompare_NondeterministicHook_NoFinding(t *testing.T) {
	t.Parallel()
	var callCount atomic.Int64
	r := hooked(fields{"x": text(required), "etag": text(readOnly)}, func(d resourceDiff, _ any) error {
		return recompute("etag", func(d resourceDiff) bool { return d.Id() != "" && callCount.Add(1)%7 == 0 })(d)
	})
	report, err := plantest.Comparer{Old: plantest.Version{Resource: r}, New: plantest.Version{Resource: r}}.Report(t.Context())
	if err != nil || len(report.Findings) > 0 {
		t.Errorf("expected no findings, got %v\n%v", err, report)
	}
}

func TestCompare_MinimalReproduction(t *testing.T) {
	t.Parallel()
	newResource := func(o ...option) *schema.Resource {
		return resourceOf(fields{"a": text(), "b": blocks(fields{"c": integer(), "x": text(o...)}), "d": flag(), "name": text(required)})
	}
	report := checkComparison(t, plantest.Version{Resource: newResource(foldCase)}, plantest.Version{Resource: newResource()}, at("b.*.x", plantest.NewUpdate))
	f := report.Findings[0]
	if actual := strings.Join(strings.Fields(f.Config), " "); actual != `name = "alpha" b { x = "ALPHA" }` {
		t.Errorf("expected only name and b.x in Config, got %s", actual)
	}
	if !strings.HasPrefix(f.OldPlan, "No changes.") || !strings.Contains(f.NewPlan, `"alpha" -> "ALPHA"`) {
		t.Errorf("expected both plans, got:\n%v", f)
	}
}

func TestCompare_DefaultFuncValueIsNotPrinted(t *testing.T) {
	t.Parallel()
	fromEnvironment := func(s *schema.Schema) { s.DefaultFunc = func() (any, error) { return "hunter2", nil } }
	report, err := plantest.Comparer{
		Old: plantest.Version{Resource: resourceOf(fields{"token": text(fromEnvironment), "x": text()})},
		New: plantest.Version{Resource: resourceOf(fields{"token": text(fromEnvironment, forceNew), "x": text(forceNew), "key": text(fromEnvironment)})},
	}.Report(t.Context())
	if printed := fmt.Sprint(report.Findings); err != nil || len(report.Findings) != 2 || strings.Contains(printed, "hunter2") {
		t.Errorf("expected 2 findings without the default, got %v\n%s", err, printed)
	}
}
