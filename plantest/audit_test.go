package plantest_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// auditCase lists findings as "path: check".
type auditCase struct {
	reason   string
	schema   fields
	expected []string
}

func at(path string, checks ...plantest.AuditCheck) (findings []string) {
	for _, check := range checks {
		findings = append(findings, path+": "+string(check))
	}
	return findings
}

const (
	drops       = plantest.DropsOnCreate
	deletion    = plantest.HidesDeletion
	unknown     = plantest.HidesUnknown
	everyChange = plantest.HidesEveryChange
	phantom     = plantest.PhantomElement
	panics      = plantest.Panics
	ignores     = plantest.HashIgnoresField
)

func runAuditCases(t *testing.T, cases []auditCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			checkFindings(t, resourceOf(c.schema), c.expected)
		})
	}
}

func checkFindings(t *testing.T, r *schema.Resource, expected []string) {
	t.Helper()
	report := reportOf(t, plantest.Auditor{Provider: providerOf(r)})
	if strings.Contains(report.Summary(), "could not continue") {
		t.Errorf("the audit itself panicked: %v", report.NotProbed)
	}
	findings := report.Findings
	var got []string
	for _, f := range findings {
		got = append(got, at(f.Path, f.Check)...)
		if f.Path != "" {
			replay(t, r, f)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("findings (-expected +actual):\n%s\n%v", diff, findings)
	}
}

// replay checks a finding as its reader would: the config is valid, and the
// plan is not what it is without any suppressor or hash.
func replay(t *testing.T, r *schema.Resource, f plantest.Finding) {
	t.Helper()
	plan := func(r *schema.Resource) plantest.Result {
		step := plantest.Step{State: f.State, StateVersion: f.StateVersion, Config: f.Config, PlanOnly: true}
		results, _ := plantest.Play(t.Context(), plantest.Case{Resource: r, Engine: plantest.Builtin, Steps: []plantest.Step{step}})
		return results[0]
	}
	sameAttribute := func(path string) bool { return strings.Split(path, ".")[0] == strings.Split(f.Path, ".")[0] }
	got, control := plan(r), plan(withoutHooks(r))
	switch {
	case control.Err != nil:
		t.Errorf("the config is not valid: %v\n%v", control.Err, f)
	case f.Harm == plantest.Destroys && got.Action != "replace", f.Check == deletion && slices.ContainsFunc(got.Changed, sameAttribute):
		t.Errorf("the plan is not as described: %v\n%s", f, got.Plan)
	case f.Harm == plantest.Destroys, f.Check == plantest.MisplacedHelper: // these happen without the suppressor too
	case f.Check == phantom, f.Check == plantest.HashUnstable, strings.Contains(f.Detail, "refresh"): // a plan alone need not show these
	case f.Check == panics && got.Err == nil, got.Planned.RawEquals(control.Planned):
		t.Errorf("does not happen again: %v\n%v\n%s", f, got.Err, got.Plan)
	}
}

func withoutHooks(r *schema.Resource) *schema.Resource {
	var strip func(schema.Schema) *schema.Schema
	strip = func(s schema.Schema) *schema.Schema {
		s.DiffSuppressFunc, s.DiffSuppressOnRefresh, s.Set = nil, false, nil
		switch elem := s.Elem.(type) {
		case *schema.Schema:
			s.Elem = strip(*elem)
		case *schema.Resource:
			s.Elem = withoutHooks(elem)
		}
		return &s
	}
	bare := fields{}
	for name, s := range r.Schema {
		bare[name] = strip(*s)
	}
	return resourceOf(bare)
}

func TestAudit_CallsNoCRUDAndModifiesNothing(t *testing.T) {
	t.Parallel()
	forbidden := func(context.Context, data, any) diag.Diagnostics {
		t.Error("a CRUD function was called")
		return nil
	}
	name := text(always, onRefresh)
	r := resourceOf(fields{"name": name, "rule": blockSet(fields{"a": text(foldCase), "b": text()})})
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = forbidden, forbidden, forbidden, forbidden
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, meta any) error {
		if meta != nil {
			t.Error("CustomizeDiff was given the provider's client")
		}
		_ = d.ForceNew("rule")
		return nil
	}
	p := providerOf(r)
	p.SetMeta("a real client")
	p.ConfigureContextFunc = func(context.Context, data) (any, diag.Diagnostics) {
		t.Error("the provider was configured")
		return nil, nil
	}

	first := plantest.Audit(p)
	if len(first) == 0 || r.Schema["name"] != name || !name.DiffSuppressFunc("", "a", "b", nil) {
		t.Errorf("found %d faults, or the schema was modified", len(first))
	}
	for range 2 {
		if diff := cmp.Diff(first, plantest.Audit(p)); diff != "" {
			t.Fatalf("a second audit differs:\n%s", diff)
		}
	}
}

func TestAudit_RecoversPanics(t *testing.T) {
	t.Parallel()
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"test_a": {SchemaFunc: func() fields { panic("no schema") }},
		"test_b": nil,
		"test_c": resourceOf(fields{"x": text(when(func(_, _ string) bool { panic("always") })), "y": text(ifUnset)}),
		"test_d": {SchemaFunc: func() fields {
			inner := &schema.Resource{SchemaFunc: func() fields { return fields{"z": text(ifUnset)} }}
			return fields{"b": {Type: schema.TypeList, Optional: true, Elem: inner}}
		}},
	}}
	var got []string
	for _, f := range plantest.Audit(p) {
		got = append(got, fmt.Sprintf("%s/%s/%s", f.Resource, f.Path, f.Check))
	}
	expected := []string{"test_c/y/hides a deletion", "test_d/b.*.z/hides a deletion", "test_a//panics", "test_b//panics", "test_c/x/panics"}
	if diff := cmp.Diff(expected, got); diff != "" {
		t.Error(diff)
	}
}

func TestAuditKeepsSecretsOutOfFindings(t *testing.T) {
	t.Parallel()
	token := text(always, func(s *schema.Schema) { s.DefaultFunc = func() (any, error) { return "hunter2", nil } })
	key := text(func(s *schema.Schema) { s.DefaultFunc = token.DefaultFunc })
	findings := plantest.Audit(providerOf(hooked(fields{"token": token, "key": key, "x": text(foldCase)}, func(d resourceDiff, _ any) error {
		return forceNewIf("x", hasChange("x"))(d)
	})))
	if printed := fmt.Sprint(findings); len(findings) == 0 || findings[0].Check != plantest.RespellingReplaces || strings.Contains(printed, "hunter2") {
		t.Errorf("got %s", printed)
	}
}

func TestFindingsHaveAValidAndMinimalConfig(t *testing.T) {
	t.Parallel()
	whileClosed := suppress(func(_, _, _ string, d data) bool { return d.Get("closed").(bool) })
	for reason, c := range map[string]struct {
		siblings fields
		expected string
	}{
		"needed by what a conflict leaves out":   {fields{"bolt": text(), "code": text(conflicts("bolt")), "code_rev": integer(needs("code"))}, ""},
		"beside an argument with no valid value": {fields{"breed": text(riddle)}, ""},
		"two that need each other":               {fields{"a": text(needs("b")), "b": text(needs("a"))}, ""},
		"one of a group":                         {fields{"a": text(exactlyOne("a", "b")), "b": text(exactlyOne("a", "b")), "c": mapOf(text())}, `b = "alpha" `},
		"choices that only the description has":  {fields{"a": text(required, riddle, func(s *schema.Schema) { s.Description = "Must be `x/open/sesame`." })}, `a = "x/open/sesame" `},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			c.siblings["closed"], c.siblings["sign"] = flag(), text(whileClosed)
			r := resourceOf(c.siblings)
			checkFindings(t, r, at("sign", drops, deletion, unknown))
			f := plantest.Audit(providerOf(r))[0]
			if got, expected := strings.Join(strings.Fields(f.Config), " "), c.expected+`closed = true sign = "alpha"`; got != expected {
				t.Errorf("got the config %s, expected %s", got, expected)
			}
		})
	}
}
