// Package audit plans generated edits to a resource and reports the plans that are wrong.
//
// probe.go makes the edits of package generate to each argument, and passes each
// plan to the checks. Those need only the plugin protocol. For an SDKv2 resource in
// process, each edit is also planned with one suppressor or set hash enabled and
// again with it disabled (sdk_harness.go), so that no function is reported for what
// the SDK does. Through a server, those checks report only what plans alone prove.
//
// Every candidate finding goes through confirm, which makes its config valid and
// minimal, and plans it once more from the HCL that the finding shows.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Result is the audit of one resource.
type Result struct {
	Findings []Finding
	generate.Coverage
	// PlainArgumentCount counts the arguments that no function of the provider sees.
	PlainArgumentCount int
}

// auditor contains the state of one resource's audit.
type auditor struct {
	*generate.Generator
	typeName string

	// One of these is set.
	sdk    *sdkHarness
	server *generate.Session

	allHooks hookMode // every hook that can run
	// verbatim plans from the HCL and JSON of a finding, and on the whole schema.
	verbatim bool

	hasInPlaceUpdate bool // some edit was planned as an update
	// indirectReplacements are reported only if no edit updates in place.
	indirectReplacements []candidate

	skipReason generate.SkipReason // of the whole resource
	// upgraderSkipReason says why a state upgrader could not be run to its end.
	upgraderSkipReason generate.SkipReason
	findings           []Finding
	reportedKeys       map[string]bool // see candidate.dedupeKey
}

func newAuditor(typeName string, root *generate.Node) *auditor {
	a := &auditor{typeName: typeName, reportedKeys: map[string]bool{}, allHooks: hookMode{validate: true, suppress: true, customize: true}}
	a.Generator = generate.NewGenerator(root, func(request generate.Request) generate.Outcome {
		mode := a.allHooks
		mode.validate = !request.SkipValidation
		return a.run(testCase{after: request.Config, state: request.State}, mode)
	})
	a.OnSample = func(n *generate.Node, config cty.Value) { a.tryPlan(n, "the argument is set", newCreateCase(config)) }
	return a
}

// RunSDK audits an SDKv2 resource in process. Its hooks receive meta.
func RunSDK(ctx context.Context, typeName string, resource *schema.Resource, meta any) Result {
	a := newAuditor(typeName, generate.NewRoot())
	if p := generate.CatchPanic(func() { a.sdk = newSDKHarness(ctx, typeName, a.Root, resource, meta) }); p != nil {
		a.skipReason = generate.SkipReason{Reason: reasonAuditPanicked, Detail: p.Message}
		a.report(Finding{Check: Panics, Cause: cmp.Or(p.Location, "the schema of "+typeName), Detail: fmt.Sprintf("The schema cannot be read: %s.", p.Message)})
		return a.getResult()
	}
	a.allHooks.customize = resource.CustomizeDiff != nil
	return a.runProbes(func() {
		a.checkHashStability()
		a.findBaseConfig()
		for _, n := range a.sdk.suppressorNodes {
			a.auditSuppressor(n)
		}
		for _, set := range a.sdk.hashNodes {
			if !a.sdk.disabledHashes[set] {
				a.checkHashIgnoresField(set)
				a.checkHashJoinsFields(set)
			}
		}
		a.checkValidatorPanics()
		a.probeArguments(a.Root.ListArguments())
		a.auditSDKUpgraders()
		a.checkMisplacedHelpers()
	})
}

// RunServer audits a resource of any provider through the plugin protocol alone.
func RunServer(ctx context.Context, resource *terraform.Resource) Result {
	a := newAuditor(resource.Type, generate.BuildTree(resource.Schema))
	a.server = generate.NewSession(ctx, a.Root, resource)
	a.Root.RemoveSDKTimeouts()
	a.Root.SetRemoteValidator(a.server.ValidatePrimitive)
	return a.runProbes(func() {
		a.findBaseConfig()
		a.probeArguments(a.SelectArguments())
		a.auditServerUpgraders()
	})
}

const reasonAuditPanicked = "the audit could not continue"

func (a *auditor) runProbes(probe func()) Result {
	if p := generate.CatchPanic(probe); p != nil {
		a.skipReason = generate.SkipReason{Reason: reasonAuditPanicked, Detail: p.Message}
	}
	return a.getResult()
}

func (a *auditor) getResult() Result {
	result := Result{Findings: a.findings, Coverage: a.GetCoverage(a.skipReason, a.getError())}
	if _, isSkipped := result.Skipped[""]; isSkipped {
		return result
	}
	if a.upgraderSkipReason != (generate.SkipReason{}) {
		result.Skipped[""] = a.upgraderSkipReason
	}
	if a.sdk == nil {
		return result
	}
	for _, n := range a.Root.ListArguments() {
		if _, isSkipped := a.Skipped[n]; !isSkipped && !a.HasValidConfig(n) && n.Validate == nil {
			result.PlainArgumentCount++
		}
	}
	return result
}

// getError returns the transport error or cancellation that ended the audit.
func (a *auditor) getError() error {
	switch {
	case a.server != nil:
		return a.server.Err
	case a.sdk != nil:
		return a.sdk.getError()
	}
	return nil
}

// isLegacy reports whether the resource is built on SDKv2.
func (a *auditor) isLegacy() bool { return a.sdk != nil || a.server.IsLegacy }

func (a *auditor) getSchemaVersion() int {
	if a.sdk != nil {
		return a.sdk.original.SchemaVersion
	}
	return int(a.server.Resource.Version)
}

// findBaseConfig searches for the smallest config that plans. If a hook needs a
// client for every plan, the other hooks are still probed.
func (a *auditor) findBaseConfig() {
	base := a.FindBaseConfig()
	if base.OK {
		return
	}
	a.skipReason = base.GetSkipReason()
	a.checkFailure(a.Root, "the resource is created", newCreateCase(base.Source), base.Outcome)
	if base.NeedsClient() {
		a.allHooks.customize, a.ValidateOnly = false, a.sdk == nil
	}
}

// report keeps the first finding for each path and check. After a transport
// error it keeps none, because a control plan may have failed for that reason.
func (a *auditor) report(f Finding) {
	if !a.isReported(f.Path, f.Check) && a.getError() == nil {
		a.findings = append(a.findings, f)
	}
}

func (a *auditor) isReported(path string, check Check) bool {
	return slices.ContainsFunc(a.findings, func(f Finding) bool { return f.Path == path && f.Check == check })
}
