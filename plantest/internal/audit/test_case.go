package audit

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// testCase is a change from the state that one config left to another config.
type testCase struct {
	before, after cty.Value // before is null for a create
	// isApplied takes the state from the create plan of before. Otherwise the state
	// is before itself, as SDKv2 stores it if no hook runs.
	isApplied bool
	// allowsDiff uses that state even if its own plan is not empty.
	allowsDiff bool
	state      cty.Value // overrides before

	isDestroy bool
	isRefresh bool // after is the API's response, and the config is unchanged
}

func newCreateCase(config cty.Value) testCase { return testCase{before: generate.Null, after: config} }

func newEditCase(before, after cty.Value) testCase { return testCase{before: before, after: after} }

func newAppliedCase(before, after cty.Value) testCase {
	return testCase{before: before, after: after, isApplied: true}
}

// hookMode selects what runs in a test case. The zero value plans with no
// validation, suppressor or CustomizeDiff. A server's plan hooks always run.
type hookMode struct{ validate, suppress, customize bool }

func (m hookMode) withoutCustomizeDiff() hookMode {
	m.customize = false
	return m
}

// getState returns the state that t starts from. ok is false if there is no usable one.
func (a *auditor) getState(t testCase) (state cty.Value, ok bool) {
	switch {
	case !t.state.IsNull() || t.before.IsNull():
		return t.state, true
	case t.isApplied:
		applied := a.SimulateApply(t.before)
		if t.allowsDiff {
			return applied.State, !applied.State.IsNull()
		}
		return applied.State, applied.IsIdempotent()
	}
	return a.sdk.buildStoredState(a.Root, t.before), true
}

// run plans t with the hooks of mode.
func (a *auditor) run(t testCase, mode hookMode) generate.Outcome {
	state, ok := a.getState(t)
	if !ok {
		return generate.Outcome{}
	}
	request := generate.Request{
		Config: t.after, State: state, SkipValidation: !mode.validate, SkipPlan: a.ValidateOnly,
		Destroy: t.isDestroy, Refresh: t.isRefresh, Verbatim: a.verbatim,
	}
	if a.sdk == nil {
		return a.server.Plan(request)
	}
	return a.sdk.plan(request, t.before, mode)
}

// runAll plans t with every hook.
func (a *auditor) runAll(t testCase) generate.Outcome { return a.run(t, a.allHooks) }

// runWithoutCustomizeDiff plans t with every other hook of an SDKv2 resource.
func (a *auditor) runWithoutCustomizeDiff(t testCase) generate.Outcome {
	return a.run(t, a.allHooks.withoutCustomizeDiff())
}

// runAvailable plans t with every hook except a CustomizeDiff that needs a client.
func (a *auditor) runAvailable(t testCase) generate.Outcome {
	o := a.runAll(t)
	if a.sdk != nil && o.NeedsClient() {
		return a.runWithoutCustomizeDiff(t)
	}
	return o
}

// passesWithoutCustomizeDiff reports whether an SDKv2 resource in process has a
// CustomizeDiff, and isCorrect is true of the plan of t without it.
func (a *auditor) passesWithoutCustomizeDiff(t testCase, isCorrect func(control generate.Outcome) bool) bool {
	return a.allHooks.customize && isCorrect(a.runWithoutCustomizeDiff(t))
}
