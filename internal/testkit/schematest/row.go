package schematest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// Row is one plan from a stored state, and its apply.
type Row struct {
	Reason string
	State  string // JSON; empty for a create
	Config string // HCL, in which "; " also ends a line
	Want   plantest.Outcome
	// After is JSON with the attributes to check in the state that the apply leaves.
	After string
	// PlanOnly leaves out the apply.
	PlanOnly bool
	// Attached, if set, replaces Want and After in [ForAttach].
	Attached *Row
}

// ForAttach returns rows with the outcomes that they have under Attach.
func ForAttach(rows []Row) []Row {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if row.Attached != nil {
			rows[i].Want, rows[i].After = row.Attached.Want, row.Attached.After
		}
	}
	return rows
}

// HCL spreads a config that is written on one line over several.
func HCL(config string) string { return strings.ReplaceAll(config, "; ", "\n") }

// Run plays each row against r in a parallel subtest.
func Run(t *testing.T, r *schema.Resource, rows []Row) {
	t.Helper()
	RunOn(t, "", r, rows)
}

// RunOn is Run with a chosen engine.
func RunOn(t *testing.T, engine plantest.Engine, r *schema.Resource, rows []Row) {
	t.Helper()
	for _, row := range rows {
		t.Run(row.Reason, func(t *testing.T) {
			t.Parallel()
			step := plantest.Step{State: row.State, Config: HCL(row.Config), Want: row.Want, PlanOnly: row.PlanOnly}
			if row.After != "" {
				step.Check = func(t testing.TB, result plantest.Result) { CheckValues(t, result.State, row.After) }
			}
			plantest.Run(t, plantest.Case{Engine: engine, Resource: r, Steps: []plantest.Step{step}})
		})
	}
}

// CheckValues fails t unless got has the attributes that the JSON object want lists.
func CheckValues(t testing.TB, got cty.Value, want string) {
	t.Helper()
	encoded, err := ctyjson.Marshal(got, got.Type())
	if err != nil {
		t.Fatal(err)
	}
	var gotValues, wantValues map[string]any
	if err := json.Unmarshal(encoded, &gotValues); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(want), &wantValues); err != nil {
		t.Fatal(err)
	}
	for name, value := range wantValues {
		if diff := cmp.Diff(value, gotValues[name]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// PanicText returns what f panics with, or "" if it returns.
func PanicText(f func()) (text string) {
	defer func() {
		if value := recover(); value != nil {
			text = fmt.Sprint(value)
		}
	}()
	f()
	return ""
}
