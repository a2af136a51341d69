package plantest_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// newReportingResource returns an SDKv2 resource whose hooks report decisions.
func newReportingResource() *schema.Resource {
	r := resourceOf(fields{
		"zone": text(forceNew),
		"tags": mapOf(text()),
		"name": text(suppress(func(key, prior, configured string, _ data) bool {
			equal := strings.EqualFold(prior, configured)
			if equal {
				decision.ReportWithoutContext(decision.Record{Path: key, Effect: decision.Suppressed, Source: "FoldCase"})
			}
			return equal
		})),
	})
	r.CustomizeDiff = func(ctx context.Context, d *schema.ResourceDiff, _ any) error {
		if d.HasChange("zone") {
			decision.Report(ctx, decision.Record{Path: "zone", Effect: decision.Replaced, Source: "Zone", Location: "zone.go:1"})
		}
		for key := range d.Get("tags").(map[string]any) {
			decision.Report(ctx, decision.Record{Path: `tags["` + key + `"]`, Effect: decision.Planned, Source: "Tags"})
		}
		if d.Get("zone") == "invalid" {
			return errors.New("invalid zone")
		}
		return nil
	}
	r.ReadContext = func(ctx context.Context, d data, _ any) diag.Diagnostics {
		decision.Report(ctx, decision.Record{Path: "name", Effect: decision.Preserved, Source: "Read"})
		if d.Get("name") == "renamed" {
			return diag.FromErr(d.Set("name", "remote"))
		}
		return nil
	}
	r.UpdateContext = func(ctx context.Context, _ data, _ any) diag.Diagnostics {
		decision.Report(ctx, decision.Record{Path: "name", Effect: decision.Preserved, Source: "Update"})
		return nil
	}
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	return r
}

func newDecisionScenario(reason string, steps ...step) scenario {
	return scenario{reason, func() plantest.Case { return plantest.Case{Resource: newReportingResource(), Steps: steps} }}
}

// expectDecisions adds a check of Result.Decisions to s.
func expectDecisions(s step, expected ...plantest.Decision) step {
	s.Check = func(t testing.TB, r plantest.Result) {
		if diff := cmp.Diff(expected, r.Decisions); diff != "" {
			t.Errorf("Decisions (-expected +actual):\n%s", diff)
		}
	}
	return s
}

var (
	nameSuppressed = plantest.Decision{Path: "name", Effect: "suppressed", Source: "FoldCase"}
	namePreserved  = plantest.Decision{Path: "name", Effect: "preserved", Source: "Read"}
	zoneReplaced   = plantest.Decision{Path: "zone", Effect: "replaced", Source: "Zone"}
)

func newTagDecision(path string) plantest.Decision {
	return plantest.Decision{Path: path, Effect: "planned", Source: "Tags"}
}

var decisionScenarios = []scenario{
	newDecisionScenario("decisions of a replacement are sorted and unique",
		expectDecisions(planned(`{"name": "a", "zone": "a"}`, "name = \"A\"\nzone = \"b\"\ntags = { c = 1, a = 1, b = 1 }", replace("zone")),
			nameSuppressed, newTagDecision(`tags["a"]`), newTagDecision(`tags["b"]`), newTagDecision(`tags["c"]`), zoneReplaced)),
	newDecisionScenario("decisions include the refresh, but no apply or earlier step",
		expectDecisions(applied(`{"name": "a"}`, `name = unknown("b")`, update("name")), namePreserved),
		expectDecisions(planned(``, `name = "b"`, noChange)),
		expectDecisions(step{Config: `name = "B"`, Destroy: true, Want: deleted})),
	newDecisionScenario("decisions exclude PriorConfig and import",
		expectDecisions(step{PriorConfig: `tags = { a = 1 }`, Config: `tags = { b = 1 }`, PlanOnly: true}, newTagDecision(`tags["b"]`)),
		expectDecisions(step{Import: "a", Config: `tags = {}`, PlanOnly: true})),
	newDecisionScenario("decisions of a failed plan", expectDecisions(planned(`{"zone": "a"}`, `zone = "invalid"`, fails("invalid zone")), zoneReplaced)),
	newDecisionScenario("decisions omit the keys of a map that the config marks sensitive",
		expectDecisions(planned(``, `tags = sensitive({ secret1 = 1, secret2 = 1 })`, create), newTagDecision("tags"))),
	{"decisions on protocol 6", func() plantest.Case {
		report := stringModifierFunc(func(ctx context.Context, req planmodifier.StringRequest, _ *planmodifier.StringResponse) {
			decision.Report(ctx, decision.Record{Path: req.Path.String(), Effect: decision.Replaced, Source: "Zone"})
		})
		return plantest.Case{
			Server6: fwtest.Schema(fwschema.Schema{Attributes: map[string]fwschema.Attribute{
				"zone": fwschema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{report}},
			}}),
			Steps: []step{expectDecisions(then(`zone = "a"`, create), zoneReplaced)},
		}
	}},
}

func TestDecisions_PrintedBelowPlan(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name           string
		step           step
		expectedSuffix string
	}{
		{
			"unexpected action", planned(`{"name": "a"}`, `name = "A"`, update()),
			"got no change\n\nNo changes. Your infrastructure matches the configuration.\n\nDecisions:\n  name: suppressed (FoldCase)\n",
		},
		{"plan error", planned(`{"zone": "a"}`, `zone = "invalid"`, replace()), "\n\nDecisions:\n  zone: replaced (Zone)\n"},
		{"no decisions", planned(`{}`, ``, update()), "matches the configuration.\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			actual := failureOf(t, func(t testing.TB) { plantest.Run(t, newDecisionScenario("", c.step).build()) })
			if !strings.HasSuffix(actual, c.expectedSuffix) {
				t.Errorf("expected the suffix\n%s\ngot\n%s", c.expectedSuffix, actual)
			}
		})
	}
}

func TestDecisions_PrintedBelowPerpetualDiff(t *testing.T) {
	t.Parallel()
	wantFailure(t, newDecisionScenario("", then(`name = "renamed"`, create)).build(),
		"\"remote\" -> \"renamed\"\n    }\n\nDecisions:\n  name: preserved (Read)\n\nThe step's plan was:\n\n  # test_resource.test will be created")
}
