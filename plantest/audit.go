package plantest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest/internal/audit"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Auditor plans generated edits to every resource of a provider, and reports
// the plans that destroy a resource needlessly, suppress a change or fail.
//
// It needs no credentials. It never configures the provider and never calls
// Create, Read, Update or Delete. It does call validators, plan hooks and state
// upgraders, for several resources at once. If one of those uses the network,
// name its resource in Skip.
type Auditor struct {
	// Provider is an SDKv2 provider. It is not modified.
	Provider *schema.Provider
	// Server is any protocol 5 provider, and Server6 is any protocol 6 provider.
	// Set at most one. It is called once.
	//
	// For a muxed provider, also set Provider to its SDKv2 part. Those resources
	// then get the checks that a server does not allow.
	Server  func() tfprotov5.ProviderServer
	Server6 func() tfprotov6.ProviderServer

	// Meta is a fake client for the hooks of Provider. Without one they receive nil.
	Meta any

	// Only limits the audit to these resource types, and Skip excludes some.
	// In both, * matches any string.
	Only, Skip []string

	// Accepted lists the findings that you intend. Run does not fail for them.
	Accepted []Accepted
	// Baseline is the path of a file of findings that you have not fixed yet. Run
	// does not fail for them. To write the file, set the environment variable
	// PLANTEST_UPDATE_BASELINE to 1 and run the test.
	Baseline string
}

// Run audits the provider and logs what was probed. It fails the test for:
//   - each cause of findings that are neither accepted nor in the baseline;
//   - each acceptance that matches no finding;
//   - each error that [Auditor.Report] returns.
func (a Auditor) Run(t testing.TB) {
	t.Helper()
	a.newCheck().run(t)
}

// Report audits the provider. It ignores Accepted and Baseline. On a long run it
// writes its progress to standard error.
//
// A transport error from a server, as after a crash or a timeout, ends the audit
// of that one resource. Report then returns the error with the report.
func (a Auditor) Report(ctx context.Context) (Report, error) {
	return a.newCheck().report(ctx)
}

// Stream is [Auditor.Report] for a command. It differs in these ways:
//   - It omits the findings that are accepted or in the baseline.
//   - It calls onResource with the report of each resource as soon as that is done,
//     and writes its progress to progress. Either may be nil. No calls overlap.
//   - A transport error is only listed in [Report.NotProbed], unless every resource has one.
func (a Auditor) Stream(ctx context.Context, progress io.Writer, onResource func(Report)) (Report, error) {
	result, err := a.newCheck().execute(ctx, progress, onResource)
	return result.Report, err
}

func (a Auditor) newCheck() providerCheck {
	return providerCheck{filter: resourceFilter{a.Only, a.Skip}, accepted: a.Accepted, baselinePath: a.Baseline, connect: a.connect}
}

func (a Auditor) connect(ctx context.Context) ([]string, func(string) Report, error) {
	server, err := a.connectServer(ctx)
	if err != nil {
		return nil, nil, err
	}
	var sdkResources map[string]*schema.Resource
	if a.Provider != nil {
		sdkResources = a.Provider.ResourcesMap
	}
	typeNames := slices.Collect(maps.Keys(sdkResources))
	if server != nil {
		typeNames = append(typeNames, server.Types()...)
	}
	return typeNames, func(typeName string) Report {
		if resource, ok := sdkResources[typeName]; ok {
			return newAuditReport(typeName, audit.RunSDK(ctx, typeName, resource, a.Meta))
		}
		return newAuditReport(typeName, audit.RunServer(ctx, server.Resource(typeName)))
	}, nil
}

// connectServer returns nil if there is only an SDKv2 provider.
func (a Auditor) connectServer(ctx context.Context) (*terraform.Provider, error) {
	switch {
	case a.Server != nil && a.Server6 != nil:
		return nil, errors.New("set only one of Auditor.Server and Auditor.Server6")
	case a.Server != nil:
		return terraform.Connect(ctx, terraform.UpgradeServer(a.Server()))
	case a.Server6 != nil:
		return terraform.Connect(ctx, a.Server6())
	case a.Provider == nil:
		return nil, errors.New("set Auditor.Provider, Auditor.Server or Auditor.Server6")
	}
	return nil, nil
}

func newAuditReport(typeName string, result audit.Result) Report {
	r := newResourceReport(typeName, result.Coverage)
	r.PlainArguments = result.PlainArgumentCount
	for _, f := range result.Findings {
		r.Findings = append(r.Findings, Finding{
			Resource: typeName, Path: f.Path, Check: AuditCheck(f.Check), Harm: AuditCheck(f.Check).getHarm(), Cause: f.Cause, Detail: f.Detail, Fix: f.Fix,
			State: f.State, StateVersion: f.StateVersion, Config: f.Config, Destroy: f.Destroy, NeedsApply: f.NeedsApply,
		})
	}
	return r
}

// RunAudit is [Auditor.Run] for an SDKv2 provider.
func RunAudit(t testing.TB, p *schema.Provider, accepted ...Accepted) {
	t.Helper()
	Auditor{Provider: p, Accepted: accepted}.Run(t)
}

// Audit returns the findings of [Auditor.Report] for an SDKv2 provider.
func Audit(p *schema.Provider) []Finding {
	return Auditor{Provider: p}.listFindings()
}

// AuditServer6 returns the findings of [Auditor.Report] for a protocol 6
// provider, such as one built on terraform-plugin-framework.
func AuditServer6(server func() tfprotov6.ProviderServer) []Finding {
	return Auditor{Server6: server}.listFindings()
}

// listFindings has no error to return, and must not let a broken provider pass.
func (a Auditor) listFindings() []Finding {
	report, err := a.Report(context.Background())
	if err != nil {
		return append(report.Findings, Finding{Check: HookFails, Harm: Stops, Cause: "the provider", Detail: fmt.Sprintf("The audit could not finish: %v.", err)})
	}
	return report.Findings
}
