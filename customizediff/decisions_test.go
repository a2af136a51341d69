package customizediff_test

import (
	"bytes"
	"fmt"
	"log"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func formatDecisions(result plantest.Result) (lines []string) {
	for _, d := range result.Decisions {
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", d.Path, d.Effect, d.Source))
	}
	return lines
}

func TestDecisions_Helpers(t *testing.T) {
	t.Parallel()
	whenFlagOn := st.String(st.Suppress(diffsuppress.When(flagOn, diffsuppress.FoldCase)))
	const whenSource = ` (diffsuppress.When(Equals("flag"), diffsuppress.FoldCase))`
	users := st.Blocks(st.Fields{"name": st.String(), "password": st.String(st.Suppress(diffsuppress.IgnoreAfterCreate))})
	for _, test := range []struct {
		name, state, config string
		attribute           *schema.Schema
		expected            []string
		// expectedUnattached is nil if it equals expected.
		expectedUnattached []string
	}{
		{
			name: "unchanged", attribute: st.String(st.Suppress(diffsuppress.TrimSpace)), state: `{"v": "a"}`, config: `v = "a"`,
		},
		{
			name: "suppressed", attribute: st.String(st.Suppress(diffsuppress.TrimSpace)), state: `{"v": "a"}`, config: `v = "a "`,
			expected: []string{"v: suppressed (diffsuppress.TrimSpace)"},
		},
		{
			name: "the helper that applies", attribute: st.String(st.Suppress(diffsuppress.Any(diffsuppress.TrimSpace, diffsuppress.FoldCase))),
			state: `{"v": "a"}`, config: `v = "A"`, expected: []string{"v: suppressed (diffsuppress.FoldCase)"},
		},
		{
			name: "unknown value", attribute: st.String(st.Suppress(diffsuppress.JSON)), state: `{"v": "{}"}`, config: `v = unknown("{}")`,
			expected: []string{"v: " + decision.ValueUnknown + " (diffsuppress.JSON)"},
		},
		{
			name: "invalid value", attribute: st.String(st.Suppress(diffsuppress.By(equiv.Duration))), state: `{"v": "1m"}`, config: `v = "soon"`,
			expected: []string{"v: " + decision.ValueInvalid + " (diffsuppress.By(equiv.Duration))"},
		},
		{
			name: "false condition", attribute: whenFlagOn, state: `{"v": "a"}`, config: `v = "A"`,
			expected: []string{"v: " + decision.ConditionFalse + whenSource},
		},
		{
			name: "unknown condition", attribute: whenFlagOn, state: `{"v": "a"}`, config: `v = "A"; flag = unknown(true)`,
			expected: []string{"v: " + decision.ConditionUnknown + whenSource},
		},
		{
			name: "unmatched element", attribute: users, state: `{"v": [{"name": "a", "password": "1"}]}`, config: `v {; name = "b"; password = "2"; }`,
			expected: []string{"v.0.password: " + decision.ElementUnmatched + " (diffsuppress.IgnoreAfterCreate)"},
		},
		{
			name: "one key of a sensitive map", attribute: st.Map(st.Sensitive, st.Suppress(diffsuppress.FoldCase)),
			state: `{"v": {"hunter2": "a", "k": "1"}}`, config: `v = {hunter2 = "A", k = "2"}`,
			expected: []string{"v: " + decision.ValueDiffers + " (diffsuppress.FoldCase)", "v.*: suppressed (diffsuppress.FoldCase)"},
		},
		{
			name: "a set", attribute: st.Strings(st.AsSet, st.Suppress(diffsuppress.FoldCase)), state: `{"v": ["a"]}`, config: `v = ["A"]`,
			expected:           []string{"v: suppressed (diffsuppress.FoldCase)"},
			expectedUnattached: []string{"v: " + decision.NeedsAttach + " (diffsuppress.FoldCase)"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			fields, step := st.Fields{"v": test.attribute}, plantest.Step{State: test.state, Config: test.config, PlanOnly: true}
			if diff := cmp.Diff(test.expected, formatDecisions(play(t, plantest.Case{Resource: attach(fields)}, step))); diff != "" {
				t.Errorf("with Attach (-expected +got):\n%s", diff)
			}
			if test.expectedUnattached != nil {
				test.expected = test.expectedUnattached
			}
			if diff := cmp.Diff(test.expected, formatDecisions(play(t, plantest.Case{Resource: resource(fields)}, step))); diff != "" {
				t.Errorf("without Attach (-expected +got):\n%s", diff)
			}
		})
	}
}

func TestDecisions_RulesAndPreservedValues(t *testing.T) {
	t.Parallel()
	api := &st.API{Answer: st.Shout}
	r := customizediff.Attach(
		api.Serve(resource(st.Fields{"v": st.String(st.Suppress(diffsuppress.FoldCase)), "size": st.Int(), "status": st.String(st.Computed)})),
		customizediff.SetIf(customizediff.Not(customizediff.IsSet("other")), "status", "running"),
		customizediff.ForceNewOn(customizediff.Decreased.While(flagOn), "size"),
	)
	results, err := plantest.Play(t.Context(), plantest.Case{Resource: r, Steps: []plantest.Step{
		{Config: st.HCL(`v = "name"; size = 2; status = "stopped"`)},
		{Config: st.HCL(`v = "name"; size = 1; flag = true`)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	expected := []string{
		`size: replaced (ForceNewOn(Decreased.While(Equals("flag"))))`,
		`status: planned (SetIf(Not(IsSet("other"))))`,
		`v: preserved (diffsuppress.FoldCase)`,
	}
	if diff := cmp.Diff(expected, formatDecisions(results[1])); diff != "" {
		t.Errorf("(-expected +got):\n%s", diff)
	}
}

func TestDecisions_SuppressorLog(t *testing.T) {
	t.Setenv("TF_LOG_PROVIDER", "DEBUG")
	helper := diffsuppress.By(equiv.Duration)
	_, _, line, _ := runtime.Caller(0)
	r := attach(st.Fields{"v": st.String(st.Suppress(helper))})
	step := plantest.Step{State: `{"v": "60s"}`, Config: `v = "1m"`, PlanOnly: true}
	play(t, plantest.Case{Resource: r, Engine: plantest.Builtin}, step) // plantest installs its own writer on first use

	var output bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&output)
	play(t, plantest.Case{Resource: r, Engine: plantest.Builtin}, step)
	expected := fmt.Sprintf(`[DEBUG] tfschemakit decision: path="v" effect="suppressed" source="diffsuppress.By(equiv.Duration)" declared_at="decisions_test.go:%d"`, line-1)
	if !strings.Contains(output.String(), expected) || strings.Contains(output.String(), "60s") {
		t.Errorf("expected the entry %s and no value, got:\n%s", expected, &output)
	}
}

func TestDecisions_NoAllocationWhenDisabled(t *testing.T) {
	t.Setenv("TF_LOG_PROVIDER", "off")
	ctx := t.Context()
	count := testing.AllocsPerRun(100, func() {
		if decision.IsEnabled(ctx) || decision.MayBeEnabled() || decision.IsEnabledWithoutContext() {
			t.Fatal("expected the log to be disabled")
		}
	})
	if count != 0 {
		t.Errorf("got %v allocations, expected 0", count)
	}
}
