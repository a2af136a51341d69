package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/plantest"
)

func listFindings(report plantest.Report) (findings []string) {
	for _, f := range report.Findings {
		findings = append(findings, at(f.Path, f.Check)...)
	}
	return slices.Sorted(slices.Values(findings))
}

func TestAuditServer_SDKChecks(t *testing.T) {
	t.Parallel()
	x := func(s *schema.Schema) *schema.Resource { return resourceOf(fields{"x": s}) }
	upgraded := func(upgrade func(rawState) rawState) *schema.Resource {
		return withUpgrader(resourceOf(fields{"x": text(), "size": integer(byDefault(1)), "b": blocks(fields{"y": listOf(text()), "z": text(required)})}),
			func(s rawState) (rawState, error) { return upgrade(s), nil })
	}
	withTimeouts := x(text())
	withTimeouts.Timeouts = &schema.ResourceTimeout{Delete: schema.DefaultTimeout(time.Minute)}
	concatenate := hashText(func(m rawState) string { return fmt.Sprintf("%d%d", m["from"], m["to"]) })
	for _, c := range []struct {
		name     string
		resource *schema.Resource
		expected []string
	}{
		{"value dropped on create", x(text(required, ifNew)), at("x", drops, unknown)},
		{"deletion suppressed", x(text(ifUnset)), at("x", deletion)},
		{"deletion of a list suppressed", x(listOf(text(), suppress(anyOrder))), at("x", deletion)},
		{"every change suppressed", x(text(required, between(func(_, _ string, _ data) bool { return true }))), at("x", everyChange)},
		{"phantom element", resourceOf(namedSet(text(foldCase))), at("s", phantom)},
		{"hash ignores a field", resourceOf(namedSet(integer(), hashOf("name"))), at("s.*.x", ignores)},
		{"hash joins fields", x(blockSet(fields{"from": integer(required), "to": integer(required)}, concatenate)), at("x", plantest.HashJoinsFields)},
		{"perpetual diff", hooked(fields{"x": text(required), "etag": text(readOnly)}, func(d resourceDiff, _ any) error {
			return d.SetNewComputed("etag")
		}), at("etag", plantest.AlwaysUpdates)},
		{"value derived from an unknown", hooked(fields{"x": text(required), "upper": text(readOnly)}, func(d resourceDiff, _ any) error {
			return d.SetNew("upper", strings.ToUpper(d.Get("x").(string))+"!")
		}), at("x", plantest.InvalidPlan)},
		{"upgrader returns nil", upgraded(func(rawState) rawState { return nil }), at("", plantest.UpgradesToNil)},
		{"upgrader drops the id", upgraded(func(s rawState) rawState { return rawState{"x": s["x"]} }), at("", plantest.UpgradeDropsID)},
		{"upgrader panics on a null in a block", upgraded(func(s rawState) rawState {
			for _, block := range s["b"].([]any) {
				_ = block.(rawState)["y"].([]any)
			}
			return s
		}), at("", panics)},

		{name: "upgrader reads an argument with a default", resource: upgraded(func(s rawState) rawState { _ = s["size"].(float64); return s })},
		{name: "timeouts", resource: withTimeouts},
		{name: "case", resource: x(text(foldCase))},
		{name: "a default", resource: x(text(byDefault("alpha")))},
		{name: "the API's default", resource: x(text(tiers, when(func(o, n string) bool { return o == "GOLD" && n == "" })))},
		{name: "a constant StateFunc", resource: x(text(stateFunc(func(string) string { return "" })))},
		{name: "a computed block", resource: x(blocks(fields{"y": text(), "z": setOf(text())}, computed, single))},
		{name: "an unknown beside a block with a map", resource: resourceOf(fields{
			"tags": setOf(text()), "pool": blocks(fields{"name": text(required), "labels": mapOf(text()), "size": integer(computed)}, required, single),
		})},
		{name: "a plain set", resource: resourceOf(namedSet(listOf(integer())))},
		{name: "arguments that require each other", resource: resourceOf(fields{
			"a": blocks(fields{"on": flag()}, single), "b": blocks(fields{"id": text(needs("a.0.on"), valid(validation.IsUUID))}, single),
		})},
		{name: "a validated field in a set", resource: resourceOf(namedSet(text(required, oneOf("tcp", "udp"))))},
		{name: "an unquoted prefix", resource: x(text(required, valid(validation.StringMatch(regexp.MustCompile(`^vol/`), "must begin with vol/"))))},
		{name: "an unquoted suffix", resource: x(text(required, valid(validation.StringMatch(regexp.MustCompile(`\.internal$`), "should end in .internal."))))},
		{name: "an unquoted pattern", resource: x(text(required, valid(validation.StringMatch(regexp.MustCompile(`^sg-\d{4}$`), `does not match ^sg-\d{4}$`))))},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			report := reportOf(t, plantest.Auditor{Server: providerOf(c.resource).GRPCProvider})
			if diff := cmp.Diff(slices.Sorted(slices.Values(c.expected)), listFindings(report)); diff != "" {
				t.Errorf("findings (-expected +actual):\n%s\n%v", diff, report)
			}
			if c.expected == nil && len(report.NotProbed) > 0 {
				t.Errorf("expected every argument to be probed, got %v", report.NotProbed)
			}
		})
	}
}

// failingServer returns err from each plan of test_vm once remainingCalls is used up.
type failingServer struct {
	tfprotov5.ProviderServer
	err            error
	remainingCalls atomic.Int64
}

func (s *failingServer) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	if req.TypeName == "test_vm" && s.remainingCalls.Add(-1) < 0 {
		return nil, s.err
	}
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func newFailingServer(p *schema.Provider, callCount int64, message string) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer {
		server := &failingServer{ProviderServer: p.GRPCProvider(), err: errors.New(message)}
		server.remainingCalls.Store(callCount)
		return server
	}
}

func TestAuditServer_TransportErrorCostsOneResource(t *testing.T) {
	t.Parallel()
	for _, callCount := range []int64{0, 3} {
		auditor := plantest.Auditor{Server: newFailingServer(twoResources(), callCount, "connection closed")}
		report, err := auditor.Report(t.Context())
		if err == nil || !strings.Contains(err.Error(), "test_vm") || !strings.Contains(report.Summary(), "connection closed") {
			t.Errorf("after %d calls: expected an error for test_vm, got %v\n%v", callCount, err, report)
		}
		if diff := cmp.Diff(at("zone", deletion), listFindings(report)); diff != "" {
			t.Errorf("after %d calls: findings (-expected +actual):\n%s", callCount, diff)
		}
		report, err = auditor.Stream(t.Context(), nil, nil)
		if err != nil || len(report.NotProbed) == 0 || !report.NotProbed[0].Failed {
			t.Errorf("after %d calls: expected Stream to list the failure, got %v, %v", callCount, err, report.NotProbed)
		}
		auditor.Only = []string{"test_vm"}
		if _, err := auditor.Stream(t.Context(), nil, nil); err == nil {
			t.Errorf("after %d calls: expected an error if every resource fails", callCount)
		}
	}
}

func TestAuditServer_CrashTrace(t *testing.T) {
	t.Parallel()
	const trace = "\n\ngoroutine 7 [running]:\nexample.com/cloud/disk.planDisk({0x1, 0x2})\n\t/src/cloud/disk/plan.go:17 +0x1d\n"
	auditor := plantest.Auditor{Only: []string{"test_vm"}}

	auditor.Server = newFailingServer(twoResources(), 0, "crashed\npanic: runtime error: index out of range [0] with length 0"+trace)
	if report := reportOf(t, auditor); len(report.Findings) != 1 || report.Findings[0].Cause != "disk.planDisk (disk/plan.go:17)" {
		t.Errorf("expected one panic in planDisk, got:\n%v", report)
	}
	auditor.Server = newFailingServer(twoResources(), 0, "crashed\npanic: interface conversion: interface {} is nil, not *api.Client"+trace)
	if report := reportOf(t, auditor); len(report.Findings) > 0 || !strings.Contains(report.Summary(), "needs the provider's client") {
		t.Errorf("expected a resource that needs a client, got:\n%v", report)
	}
}
