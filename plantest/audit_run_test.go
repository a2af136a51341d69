package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// withoutLogs drops what a passing audit logs.
type withoutLogs struct{ testing.TB }

func (withoutLogs) Logf(string, ...any) {}

func auditFailure(t *testing.T, a plantest.Auditor) string {
	t.Helper()
	return failureOf(t, func(t testing.TB) { a.Run(withoutLogs{t}) })
}

func twoResources() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"test_disk": resourceOf(fields{"zone": text(ifUnset)}),
		"test_vm":   resourceOf(fields{"nic": blocks(fields{"zone": text(ifUnset), "n": integer(required)})}),
	}}
}

func TestAuditorRun(t *testing.T) {
	t.Parallel()
	type accepted = []plantest.Accepted
	disk := plantest.Accepted{Resource: "test_disk", Path: "zone", Check: deletion}
	vm := plantest.Accepted{Resource: "test_vm", Path: "nic.*.zone", Check: deletion}
	stale := plantest.Accepted{Resource: "test_disk", Path: "zone", Check: unknown}
	for _, c := range []struct {
		reason   string
		auditor  plantest.Auditor
		expected string
	}{
		{"a finding says how to accept it", plantest.Auditor{}, `plantest.Accepted{Resource: "test_disk", Path: "zone", Check: "hides a deletion"}`},
		{"accepted findings pass", plantest.Auditor{Accepted: accepted{disk, vm}}, ""},
		{"another check is not accepted with it", plantest.Auditor{Accepted: accepted{stale, vm}}, "test_disk zone: hides a deletion"},
		{"an acceptance without a finding fails", plantest.Auditor{Accepted: accepted{disk, vm, stale}}, "there is no such finding"},
		{"wildcards", plantest.Auditor{Accepted: accepted{{Resource: "test_*", Path: "*", Check: "hides *"}}}, ""},
		{"a wildcard inside a path is one step", plantest.Auditor{Accepted: accepted{disk, {Resource: "*", Path: "*.zone", Check: "*"}}}, "test_vm nic.*.zone"},
		{"a wildcard at the end is the rest", plantest.Auditor{Accepted: accepted{disk, {Resource: "*", Path: "nic.*", Check: "*"}}}, ""},
		{"a wildcard without a finding fails", plantest.Auditor{Accepted: accepted{disk, vm, {Resource: "*", Path: "*", Check: panics}}}, "there is no such finding"},
		{"Only", plantest.Auditor{Only: []string{"*_vm"}, Accepted: accepted{vm}}, ""},
		{"Skip leaves an acceptance alone", plantest.Auditor{Skip: []string{"test_d*"}, Accepted: accepted{vm, stale, {Resource: "*k", Path: "*", Check: "*"}}}, ""},
		{"a filter that matches nothing", plantest.Auditor{Only: []string{"test_vn"}}, `"test_vn" in Only or Skip matches no resource type`},
		{"a missing baseline", plantest.Auditor{Baseline: filepath.Join(t.TempDir(), "none")}, "PLANTEST_UPDATE_BASELINE=1"},
		{"two servers", plantest.Auditor{Server: twoResources().GRPCProvider, Server6: providerserver.NewProtocol6(widgetProvider{})}, "set only one"},
	} {
		c.auditor.Provider = twoResources()
		if got := auditFailure(t, c.auditor); !strings.Contains(got, c.expected) || (got == "") != (c.expected == "") {
			t.Errorf("%s: got %q, expected %q", c.reason, got, c.expected)
		}
	}
	if got := auditFailure(t, plantest.Auditor{}); !strings.Contains(got, "set Auditor.Provider") {
		t.Errorf("with no provider, got %q", got)
	}
}

func TestAuditBaseline(t *testing.T) {
	a := plantest.Auditor{Provider: twoResources(), Baseline: filepath.Join(t.TempDir(), "baseline.txt")}
	update := func(a plantest.Auditor) string {
		t.Setenv("PLANTEST_UPDATE_BASELINE", "1")
		defer t.Setenv("PLANTEST_UPDATE_BASELINE", "")
		failure := auditFailure(t, a)
		text, err := os.ReadFile(a.Baseline)
		if failure != "" || err != nil {
			t.Fatal(failure, err)
		}
		return string(text)
	}
	written := update(a)
	if !strings.HasSuffix(written, "\ntest_disk zone: hides a deletion\ntest_vm nic.*.zone: hides a deletion\n") {
		t.Errorf("wrote %q", written)
	}
	filtered := a
	filtered.Only = []string{"test_vm"}
	if again := update(filtered); again != written {
		t.Errorf("a filtered audit changed the baseline to %q", again)
	}

	edited := "\uFEFFtest_disk  zone: hides a deletion \r\n\r\n# a note\r\ntest_vm nic.*.zone: hides a deletion\r\ntest_vm: panics"
	if err := os.WriteFile(a.Baseline, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := auditFailure(t, a); got != "" {
		t.Errorf("known and fixed findings failed: %s", got)
	}
	if got := failureOf(t, a.Run); !strings.Contains(got, "has 1 line that the audit no longer finds") {
		t.Errorf("the fixed finding is not logged: %s", got)
	}
	a.Provider.ResourcesMap["test_disk"].Schema["size"] = text(ifUnset)
	if got := auditFailure(t, a); !strings.Contains(got, "test_disk size") || strings.Contains(got, "zone:") {
		t.Errorf("with one new finding, got %s", got)
	}
}

func ignoreIf(value string) suppressor {
	return func(_, _, newValue string, _ data) bool { return newValue == value }
}

func TestReportGroupsAndRanks(t *testing.T) {
	t.Parallel()
	report := reportOf(t, plantest.Auditor{Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"test_a": hooked(fields{"x": text(required)}, func(d resourceDiff, _ any) error { _ = d.Get("x").(string)[0]; return nil }),
		"test_b": resourceOf(fields{"x": text(suppress(ignoreIf(""))), "plain": text()}),
		"test_c": resourceOf(fields{"x": text(suppress(ignoreIf(""))), "y": text(riddle, suppress(func(_, _, _ string, _ data) bool { return false }))}),
		"test_d": resourceOf(fields{"s": blockSet(fields{"name": text(required, forceNew), "size": integer()})}),
		"test_e": resourceOf(fields{"x": text(required, riddle)}),
	}}})
	var got []string
	for line := range strings.Lines(report.String()) {
		if line = regexp.MustCompile(`\(plantest/(\w+\.go):\d+\)`).ReplaceAllString(strings.TrimRight(line, "\n"), "($1)"); line != "" && (line[0] != ' ' || strings.HasPrefix(line, "  test_")) {
			got = append(got, line)
		}
	}
	expected := []string{
		"[destroys] ForceNew on a field of a set's elements",
		"test_d s: replaces for an unchanged attribute",
		"[hides] plantest_test.ignoreIf (audit_run_test.go)",
		"test_b x: hides a deletion",
		"The same cause also gives:",
		"  test_c x: hides a deletion",
		"[stops] plantest_test.TestReportGroupsAndRanks (audit_run_test.go)",
		"test_a x: panics",
		"Probed 4 of 5 resources and 5 of 7 arguments. No hook sees the other 2 arguments. 4 findings from 3 causes.",
		"Not probed, because no generated config is valid: 2 arguments and 1 resource (test_e)",
	}
	if diff := cmp.Diff(expected, got); diff != "" {
		t.Errorf("%s\n%v", diff, report)
	}
}

func TestAuditOfAMuxedProvider(t *testing.T) {
	t.Parallel()
	forbidden := func(context.Context, data, any) diag.Diagnostics {
		t.Error("a CRUD function was called")
		return diag.Errorf("forbidden")
	}
	whole := twoResources()
	whole.ResourcesMap["test_net"] = hooked(fields{"x": text(required), "y": text(required, ifUnknown), "l": blocks(fields{"n": integer(), "id": text(readOnly)})}, func(d resourceDiff, _ any) error {
		return refuseIf("x is empty", func(d resourceDiff) bool { return d.Get("x") == "" })(d)
	})
	for _, r := range whole.ResourcesMap {
		r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = forbidden, forbidden, forbidden, forbidden
	}
	whole.ConfigureContextFunc = func(ctx context.Context, d data) (any, diag.Diagnostics) { return nil, forbidden(ctx, d, nil) }
	part := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_disk": whole.ResourcesMap["test_disk"]}}

	var got []string
	for _, f := range reportOf(t, plantest.Auditor{Provider: part, Server: func() tfprotov5.ProviderServer { return whole.GRPCProvider() }}).Findings {
		got = append(got, fmt.Sprint(f.Resource, " ", at(f.Path, f.Check)))
	}
	if diff := cmp.Diff([]string{
		"test_disk [zone: hides a deletion]", "test_net [y: hides an unknown]", "test_vm [nic.*.zone: hides a deletion]", "test_net [x: refuses an unknown]",
	}, got); diff != "" {
		t.Error(diff)
	}
}

type withoutSchema struct{ tfprotov6.ProviderServer }

func (withoutSchema) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return nil, errors.New("no schema")
}

func TestAServerThatDoesNotStartIsAFinding(t *testing.T) {
	t.Parallel()
	findings := plantest.AuditServer6(func() tfprotov6.ProviderServer { return withoutSchema{} })
	if len(findings) != 1 || !strings.Contains(findings[0].Detail, "no schema") {
		t.Errorf("got %v", findings)
	}
}

func TestReportStopsWhenItsContextIsCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := hooked(fields{"x": text()}, func(resourceDiff, any) error { t.Error("the hook was called"); return nil })
	if _, err := (plantest.Auditor{Provider: providerOf(r)}).Report(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
