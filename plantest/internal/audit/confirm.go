package audit

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// candidate is a fault that one test case showed, and that is not yet a finding.
type candidate struct {
	Finding
	testCase testCase
	target   *generate.Node // the argument that the test case is about
	// reproduces reports whether a test case has this same fault.
	reproduces func(testCase) bool
	// dedupeKey, if set, identifies a fault that is reported for one path only.
	dedupeKey string
}

// newCandidate describes a fault of a plan hook. hasFault reports whether a plan has it.
func (a *auditor) newCandidate(n *generate.Node, check Check, t testCase, hasFault func(testCase, generate.Outcome) bool) candidate {
	return candidate{
		Finding: Finding{Path: n.Path.String(), Check: check, Cause: a.describePlanHook()}, testCase: t, target: n,
		reproduces: func(t testCase) bool { return hasFault(t, a.runAll(t)) },
	}
}

// describePlanHook returns the cause of a fault in a plan, if no better one is known.
func (a *auditor) describePlanHook() string {
	switch {
	case a.sdk == nil:
		return "the plan hooks of " + a.typeName
	case !a.allHooks.customize:
		return "the schema of " + a.typeName
	}
	return locateFunction(a.sdk.original.CustomizeDiff, "the CustomizeDiff of "+a.typeName)
}

func (a *auditor) isKnown(c candidate) bool {
	return a.isReported(c.Path, c.Check) || a.reportedKeys[c.dedupeKey]
}

// confirm reports c if a valid config reproduces it with every other hook
// enabled. It first removes each argument that the fault does not need.
func (a *auditor) confirm(c candidate) {
	if a.isKnown(c) {
		return
	}
	t, options := c.testCase, generate.RepairOptions{Goal: generate.IsValid, Keep: c.target, Budget: 100}
	// A state can contain any value, even where no valid one is known.
	if !t.before.IsNull() && c.target.HasValidValue() {
		before, ok := a.Repair(t.before, options)
		if !ok {
			return
		}
		t.before = before.Source
	}
	after, ok := a.Repair(t.after, options)
	t.after = after.Source
	if !ok || !c.reproduces(t) {
		return
	}
	t.before, t.after = a.Minimize(t.before, t.after, c.target, func(before, after cty.Value) bool {
		smaller := t
		smaller.before, smaller.after = before, after
		return c.reproduces(smaller)
	})

	// The finding's reader will plan the HCL and JSON, so those must reproduce it too.
	a.getState(t) // caches the state while plans are still fast
	a.verbatim = true
	reproduced := c.reproduces(t)
	a.verbatim = false
	if reproduced {
		a.reportCandidate(c, t)
	}
}

func (a *auditor) reportCandidate(c candidate, t testCase) {
	f, config := c.Finding, t.after
	if t.isRefresh {
		config = t.before
	}
	f.Config, f.Destroy = a.Root.FormatConfig(config), t.isDestroy
	if state, _ := a.getState(t); !state.IsNull() {
		f.State, f.StateVersion = string(a.Root.EncodeState(state)), a.getSchemaVersion()
	}
	if c.dedupeKey != "" {
		a.reportedKeys[c.dedupeKey] = true
	}
	a.report(f)
}
