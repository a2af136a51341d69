package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/plantest"
)

type resourceDiff = *schema.ResourceDiff

// hookCase is an SDKv2 resource with a CustomizeDiff, and its findings as "path: check".
type hookCase struct {
	reason   string
	schema   fields
	hook     func(d resourceDiff) error
	expected []string
}

func hooked(f fields, hook func(d resourceDiff, meta any) error) *schema.Resource {
	return &schema.Resource{Schema: f, CustomizeDiff: func(_ context.Context, d resourceDiff, meta any) error { return hook(d, meta) }}
}

func runHookCases(t *testing.T, cases []hookCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			r := resourceOf(c.schema)
			if c.hook != nil {
				r = hooked(c.schema, func(d resourceDiff, _ any) error { return c.hook(d) })
			}
			checkReport(t, plantest.Auditor{Provider: providerOf(r)}, plantest.Case{Resource: r}, c.expected)
		})
	}
}

// checkReport checks the findings, and that the step of each shows what its check says.
func checkReport(t *testing.T, a plantest.Auditor, c plantest.Case, expected []string) {
	t.Helper()
	report := reportOf(t, a)
	var got []string
	for _, f := range report.Findings {
		got = append(got, at(f.Path, f.Check)...)
		c.Engine, c.Steps = plantest.Builtin, []step{f.Step()}
		results, err := plantest.Play(t.Context(), c)
		if len(results) == 0 || !showsCheck(f.Check, results[0]) {
			t.Errorf("does not happen again: %v\n%v\n%v", f, err, results)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("findings (-expected +actual):\n%s\n%v", diff, report)
	}
	if expected == nil && len(report.NotProbed) > 0 {
		t.Errorf("passed without being probed: %v", report.NotProbed)
	}
}

func reportOf(t *testing.T, a plantest.Auditor) plantest.Report {
	t.Helper()
	report, err := a.Report(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func showsCheck(check plantest.AuditCheck, r plantest.Result) bool {
	failure := fmt.Sprint(r.Err)
	switch check {
	case plantest.RespellingReplaces, plantest.ReplacesForAnother, plantest.AlwaysReplaces:
		return r.Err == nil && r.Action == "replace"
	case plantest.RespellingUpdates, plantest.AlwaysUpdates, plantest.ForceNewIgnored, plantest.ComputedMoves, plantest.ComputedIsNull:
		return r.Err == nil && r.Action == "update"
	case plantest.Panics:
		return strings.Contains(failure, "panicked")
	case plantest.InvalidPlan:
		return strings.Contains(failure, "Provider produced")
	case plantest.RefusesUnknown, plantest.HookFails:
		return r.Err != nil
	}
	return r.Err == nil
}

func forceNewIf(key string, changed func(d resourceDiff) bool) func(resourceDiff) error {
	return func(d resourceDiff) error {
		if d.Id() != "" && d.GetRawConfig().IsWhollyKnown() && changed(d) {
			return d.ForceNew(key)
		}
		return nil
	}
}

func hasChange(key string) func(resourceDiff) bool {
	return func(d resourceDiff) bool { return d.HasChange(key) }
}

func isPlanned(key string) func(resourceDiff) bool {
	return func(d resourceDiff) bool { return len(d.GetChangedKeysPrefix(key)) > 0 && d.HasChange(key) }
}

func recompute(key string, changed func(resourceDiff) bool) func(resourceDiff) error {
	return func(d resourceDiff) error {
		if changed(d) {
			return d.SetNewComputed(key)
		}
		return nil
	}
}

func refuseIf(text string, bad func(resourceDiff) bool) func(resourceDiff) error {
	return func(d resourceDiff) error {
		if bad(d) {
			return errors.New(text)
		}
		return nil
	}
}

func TestAuditOfNeedlessReplacements(t *testing.T) {
	t.Parallel()
	replaces, another := at("x", plantest.RespellingReplaces), plantest.ReplacesForAnother
	sameSize := when(func(o, n string) bool { return o == "1Gi" && n == "1024Mi" })
	anyChange := func(d resourceDiff) bool { return d.HasChanges("name", "note") }
	runHookCases(t, []hookCase{
		{"case", fields{"x": text(foldCase)}, forceNewIf("x", hasChange("x")), replaces},
		{"a size", fields{"x": text(required, sameSize)}, forceNewIf("x", hasChange("x")), replaces},
		{"order", fields{"x": listOf(text(), suppress(anyOrderOfRaw))}, forceNewIf("x", hasChange("x")), replaces},
		{"only while a sibling is on", fields{"x": text(foldCase), "locked": flag(), "note": text()}, forceNewIf("x", func(d resourceDiff) bool {
			return d.Get("locked").(bool) && d.HasChange("x")
		}), replaces},
		{"an update for case", fields{"x": text(foldCase), "etag": text(readOnly)}, recompute("etag", hasChange("x")), at("x", plantest.RespellingUpdates)},
		{"case in a set", fields{"s": blockSet(fields{"x": text(required, forceNew, when(func(o, n string) bool { return o != n && strings.EqualFold(o, n) }))})}, nil, at("s.*.x", plantest.RespellingReplaces)},
		{reason: "case, by the planned keys", schema: fields{"x": text(foldCase)}, hook: forceNewIf("x", isPlanned("x"))},
		{reason: "a new etag, by the planned keys", schema: fields{"x": text(foldCase), "etag": text(readOnly)}, hook: recompute("etag", isPlanned("x"))},

		{"an argument is recomputed", fields{"note": text(), "zone": text(computed, forceNew)}, recompute("zone", hasChange("note")), at("zone", another)},
		{"any edit recomputes", fields{"name": text(), "note": text(), "sum": text(readOnly, forceNew)}, recompute("sum", anyChange), at("sum", another)},
		{"a field beside a ForceNew one in a set", fields{"s": blockSet(fields{"name": text(required, forceNew), "size": integer()})}, nil, at("s", another)},
		{reason: "one argument replaces through a sum", schema: fields{"name": text(), "note": text(), "sum": text(readOnly, forceNew)}, hook: recompute("sum", hasChange("name"))},
		{reason: "an argument follows another", schema: fields{"note": text(required), "zone": text(computed, forceNew)}, hook: func(d resourceDiff) error {
			if !d.NewValueKnown("note") {
				return d.SetNewComputed("zone")
			}
			return d.SetNew("zone", "of "+d.Get("note").(string))
		}},
		{reason: "a ForceNew edit recomputes", schema: fields{"region": text(forceNew), "zone": text(computed, forceNew)}, hook: recompute("zone", hasChange("region"))},
		{reason: "every field of a set is ForceNew", schema: fields{"s": blockSet(fields{"name": text(required, forceNew), "size": integer(forceNew)})}},
		{reason: "the set itself is ForceNew", schema: fields{"s": blockSet(fields{"name": text(required, forceNew), "size": integer()}, forceNew)}},
		{reason: "the same fields in a list", schema: fields{"s": blocks(fields{"name": text(required, forceNew), "size": integer()})}},

		{"after every apply", fields{"x": text(required), "sum": text(readOnly, forceNew)}, recompute("sum", func(resourceDiff) bool { return true }), at("sum", plantest.AlwaysReplaces)},
		{"an update after every apply", fields{"x": text(required), "etag": text(readOnly)}, recompute("etag", func(resourceDiff) bool { return true }), at("etag", plantest.AlwaysUpdates)},
		{reason: "while the API reports a fault", schema: fields{"x": text(required), "fault": text(readOnly)}, hook: recompute("fault", func(d resourceDiff) bool { return d.Get("fault") != "" })},
	})
}

func TestAuditOfForceNewCalls(t *testing.T) {
	t.Parallel()
	ignored := plantest.ForceNewIgnored
	boot := func() fields { return fields{"boot": blocks(fields{"image": text(required)}, single, required)} }
	runHookCases(t, []hookCase{
		{"on a block", boot(), forceNewIf("boot", hasChange("boot")), at("boot.0.image", ignored)},
		{"on an index", fields{"x": listOf(text(), required)}, forceNewIf("x.0", hasChange("x.0")), at("x", ignored)},
		{"on a map key that the hook names", fields{"x": mapOf(text())}, forceNewIf("x.user-data", hasChange("x.user-data")), at("x", ignored)},
		{"on a key that did not change", fields{"x": text(required), "y": text(required)}, forceNewIf("y", hasChange("x")), at("x", plantest.HookFails)},
		{reason: "on the field", schema: boot(), hook: forceNewIf("boot.0.image", hasChange("boot"))},
		{reason: "on the whole list", schema: fields{"x": listOf(text(), required)}, hook: forceNewIf("x", hasChange("x"))},
	})
}

var ifUnknown = when(func(_, n string) bool { return strings.HasPrefix(n, "74D93920") })

func TestAuditOfUnknowns(t *testing.T) {
	t.Parallel()
	refuses := plantest.RefusesUnknown
	record := func() fields {
		return fields{"kind": text(required, valid(validation.StringInSlice([]string{"A", "MX", "TXT"}, false))), "priority": integer()}
	}
	lacksPriority := func(d resourceDiff) bool { return d.Get("kind") == "MX" && d.Get("priority") == 0 }
	shrinks := func(d resourceDiff) bool { o, n := d.GetChange("size"); return n.(int) < o.(int) }
	derive := func(d resourceDiff) error { return d.SetNew("upper", strings.ToUpper(d.Get("x").(string))+"!") }
	runHookCases(t, []hookCase{
		{"needed by one choice", record(), refuseIf("MX needs a priority", lacksPriority), at("priority", refuses)},
		{"needed by a choice that only the hook names", fields{"kind": text(required), "priority": integer()}, func(d resourceDiff) error {
			if d.NewValueKnown("kind") && d.Get("kind") != "MX" {
				return errors.New("bad value in record kind: it must be one of MX, A")
			}
			return refuseIf("MX needs a priority", lacksPriority)(d)
		}, at("priority", refuses)},
		{"read as zero, and so smaller", fields{"size": integer(required)}, refuseIf("cannot shrink", shrinks), at("size", refuses)},
		{"a dynamic block", fields{"rule": blocks(fields{"port": integer()})}, refuseIf("give at least one", func(d resourceDiff) bool {
			return len(d.Get("rule").([]any)) == 0
		}), at("rule", refuses)},
		{"hidden by a suppressor, and not by the hook", fields{"x": text(required, ifUnknown)}, func(resourceDiff) error { return nil }, at("x", unknown)},
		{"a value derived from it", fields{"x": text(required), "upper": text(readOnly)}, derive, at("x", plantest.InvalidPlan)},

		{reason: "the SDK's RequiredWith rejects an unknown block", schema: fields{
			"tls": blocks(fields{"port": integer()}, single), "certificate": text(needs("tls.0.port")),
		}, hook: func(resourceDiff) error { return nil }},
		{reason: "needed, once it is known", schema: record(), hook: refuseIf("MX needs a priority", func(d resourceDiff) bool { return d.NewValueKnown("priority") && lacksPriority(d) })},
		{reason: "smaller, once it is known", schema: fields{"size": integer(required)}, hook: refuseIf("cannot shrink", func(d resourceDiff) bool { return d.NewValueKnown("size") && shrinks(d) })},
		{reason: "no change is allowed, known or not", schema: fields{"x": text(required)}, hook: refuseIf("is fixed", func(d resourceDiff) bool { return d.Id() != "" && d.HasChange("x") })},
		{reason: "derived, once it is known", schema: fields{"x": text(required), "upper": text(readOnly)}, hook: func(d resourceDiff) error {
			if !d.NewValueKnown("x") {
				return d.SetNewComputed("upper")
			}
			return derive(d)
		}},
	})
}

func TestAuditOfPanickingHooks(t *testing.T) {
	t.Parallel()
	boot := func() fields { return fields{"boot": blocks(fields{"image": text()}, single)} }
	eachLabel := func(readable func(cty.Value) bool) func(resourceDiff) error {
		return refuseIf("", func(d resourceDiff) bool {
			x := d.GetRawConfig().GetAttr("x")
			return x.IsKnown() && x.ForEachElement(func(_, v cty.Value) bool { return readable(v) && v.AsString() == "never" })
		})
	}
	runHookCases(t, []hookCase{
		{"an absent block", boot(), refuseIf("", func(d resourceDiff) bool { return d.Get("boot").([]any)[0] == "never" }), at("boot", panics)},
		{"two absent blocks", fields{"a": blocks(fields{"x": text(required)}), "b": blocks(fields{"x": text(required)})}, refuseIf("", func(d resourceDiff) bool {
			first := d.Get("a").([]any)[0]
			return first == nil || d.Get("b").([]any)[0] == nil
		}), slices.Concat(at("a", panics), at("b", panics))},
		{"every config", fields{"x": text(required)}, refuseIf("", func(d resourceDiff) bool { return strings.Split(d.Id(), "/")[1] == "" }), at("", panics)},
		{"an empty block", boot(), refuseIf("", func(d resourceDiff) bool {
			list := d.Get("boot").([]any)
			return len(list) > 0 && list[0].(map[string]any)["image"] == "never"
		}), at("boot", panics)},
		{"a null in the raw config", fields{"x": text()}, refuseIf("", func(d resourceDiff) bool {
			x := d.GetRawConfig().GetAttr("x")
			return x.IsKnown() && x.AsString() == "never"
		}), at("x", panics)},
		{"a null in a map", fields{"x": mapOf(text(), required)}, eachLabel(func(v cty.Value) bool { return v.IsKnown() }), at("x", panics)},
		{"a validator, on an empty text", fields{"x": text(valid(func(v any, _ string) ([]string, []error) { _ = v.(string)[0]; return nil, nil }))}, nil, at("x", panics)},
		{"a StateFunc", fields{"x": text(stateFunc(func(s string) string { return strings.Split(s, "/")[1] }))}, nil, at("x", panics)},

		{reason: "a block, read by its path", schema: boot(), hook: refuseIf("", func(d resourceDiff) bool { return d.Get("boot.0.image") == "never" })},
		{reason: "a null in a map, allowed for", schema: fields{"x": mapOf(text(), required)}, hook: eachLabel(func(v cty.Value) bool { return v.IsKnown() && !v.IsNull() })},
	})
}

type quotaClient struct{ limit int }

func (c *quotaClient) allows(size int) bool { return size <= c.limit }

func TestAudit_NilMeta(t *testing.T) {
	t.Parallel()
	onSize := func(use func(meta any) error) func(resourceDiff, any) error {
		return func(d resourceDiff, meta any) error {
			if _, set := d.GetOk("size"); set {
				return use(meta)
			}
			return nil
		}
	}
	for reason, c := range map[string]struct {
		hook func(resourceDiff, any) error
		gaps string
	}{
		"an assertion, always":                 {func(_ resourceDiff, meta any) error { _ = meta.(*quotaClient); return nil }, " size zone"},
		"an assertion to a plain type, always": {func(_ resourceDiff, meta any) error { _ = meta.(string); return nil }, " size zone"},
		"only for a change that is suppressed": {func(d resourceDiff, meta any) error {
			if d.Id() != "" && d.GetRawConfig().GetAttr("zone").IsNull() && !d.GetRawState().GetAttr("zone").IsNull() {
				_ = meta.(*quotaClient)
			}
			return nil
		}, "zone"},
		"an assertion": {onSize(func(meta any) error { _ = meta.(*quotaClient); return nil }), "size"},
		"a field of a nil client": {onSize(func(meta any) error {
			api, _ := meta.(*quotaClient)
			return fmt.Errorf("over %d", api.limit)
		}), "size"},
		"a method of a nil client": {onSize(func(meta any) error { api, _ := meta.(*quotaClient); api.allows(1); return nil }), "size"},
		"an error":                 {onSize(func(any) error { return errors.New("the API client is missing") }), "size"},
		"only for an absent or unknown size": {func(d resourceDiff, meta any) error {
			if api, _ := meta.(*quotaClient); d.Get("size") == 0 {
				return fmt.Errorf("the default is %d", api.limit)
			}
			return nil
		}, "size"},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			report := reportOf(t, plantest.Auditor{Provider: providerOf(hooked(fields{"size": integer(), "zone": text(ifUnset)}, c.hook))})
			var gaps []string
			for _, gap := range report.NotProbed {
				if gaps = append(gaps, gap.Path); !strings.Contains(gap.Reason, "client") {
					t.Errorf("got %v", gap)
				}
			}
			// The suppressor is still audited.
			if len(report.Findings) != 1 || report.Findings[0].Check != deletion || strings.Join(gaps, " ") != c.gaps {
				t.Errorf("got gaps %q, expected %q, and:\n%v", gaps, c.gaps, report)
			}
		})
	}
}

func TestAuditPassesTheFakeClient(t *testing.T) {
	t.Parallel()
	r := hooked(fields{"size": integer(required)}, func(d resourceDiff, meta any) error {
		if size := d.Get("size").(int); !meta.(*quotaClient).allows(size) || size == 0 {
			return errors.New("size is out of range")
		}
		return nil
	})
	report := reportOf(t, plantest.Auditor{Provider: providerOf(r), Meta: &quotaClient{limit: 100}})
	if len(report.NotProbed) > 0 || len(report.Findings) != 1 || report.Findings[0].Check != plantest.RefusesUnknown {
		t.Errorf("got %v", report)
	}
}

func TestAuditGivesUpOnAnErrorThatQuotesTheConfig(t *testing.T) {
	t.Parallel()
	r := hooked(fields{"x": text(required)}, func(d resourceDiff, _ any) error {
		x := d.Get("x").(string)
		if len(x) > 1000 {
			t.Errorf("a value has grown to %d bytes", len(x))
			return nil
		}
		return fmt.Errorf("%q: x is wrong", fmt.Sprintf("%q=%q", x, x))
	})
	if report := reportOf(t, plantest.Auditor{Provider: providerOf(r)}); !strings.Contains(report.Summary(), "Probed 0 of 1 resource") {
		t.Errorf("got %v", report)
	}
}

// A large schema is planned on pruned copies, which must not change what is found.
func TestAuditOfALargeSchema(t *testing.T) {
	t.Parallel()
	padding := fields{}
	for i := range 70 {
		padding[fmt.Sprint("f", i)] = text(readOnly)
	}
	large := func(spec fields, hook func(resourceDiff) error) *schema.Resource {
		spec["status"] = blocks(padding, readOnly)
		return hooked(fields{"spec": blocks(spec, single, required)}, func(d resourceDiff, _ any) error { return hook(d) })
	}
	check := func(r *schema.Resource, expected []string) {
		t.Helper()
		checkReport(t, plantest.Auditor{Provider: providerOf(r)}, plantest.Case{Resource: r}, expected)
	}

	readsAbsentField := large(fields{"x": text(foldCase), "locked": flag()}, func(d resourceDiff) error {
		_ = d.Get("spec.0.locked").(bool)
		return forceNewIf("spec.0.x", hasChange("spec.0.x"))(d)
	})
	check(readsAbsentField, at("spec.0.x", plantest.RespellingReplaces))
	if findings := plantest.Audit(providerOf(readsAbsentField)); strings.Contains(fmt.Sprint(findings), "locked =") {
		t.Errorf("the config is not minimal: %v", findings)
	}

	// The ForceNew that works when the size grows must not last into the next plan.
	check(large(fields{"size": integer(required)}, func(d resourceDiff) error {
		key := "spec"
		if before, after := d.GetChange("spec.0.size"); after.(int) > before.(int) {
			key = "spec.0.size"
		}
		return forceNewIf(key, hasChange("spec.0.size"))(d)
	}), at("spec.0.size", plantest.ForceNewIgnored))

	// This fault is there only while sum is left out.
	check(large(fields{"x": text(required), "sum": text(readOnly)}, forceNewIf("spec", func(d resourceDiff) bool {
		return d.Get("spec.0.sum") == nil && d.HasChange("spec.0.x")
	})), nil)
}
