package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// maxServerPairCount limits the representations to try through a server, where
// any string may have a plan modifier and each plan is slow.
const maxServerPairCount = 6

// probeRepresentations edits n in ways that the provider may intend to suppress.
func (a *auditor) probeRepresentations(n *generate.Node, config cty.Value) {
	if !n.HasStrings() || !a.maySuppress(n) {
		return
	}
	pairs := append(generate.ListCaseAndWhitespacePairs(n.ListValues()[0]), generate.EquivalentStrings...)
	if a.sdk == nil {
		pairs = pairs[:maxServerPairCount]
	}
	for _, p := range pairs {
		if p.A.RawEquals(p.B) {
			continue
		}
		t := newAppliedCase(n.SetPrimitive(config, p.A), n.SetPrimitive(config, p.B))
		if a.sdk != nil && n.Accepts(p.A) && n.Accepts(p.B) {
			a.checkSuppressedEditInSet(n, p, t)
		}
		if a.hasResourceHook() && a.screenRepresentation(n, config, p.A, t.after) {
			a.tryPlan(n, "the argument is set", newCreateCase(t.after))
			a.checkSuppressedEditHasEffect(n, generate.Representation, t, a.tryPlan(n, generate.Representation, t))
		}
	}
}

// screenRepresentation reports whether the plan of edited preserves the stored
// primitive of n, or fails. It makes one request, on a modified state of config.
func (a *auditor) screenRepresentation(n *generate.Node, config, stored, edited cty.Value) bool {
	applied := a.SimulateApply(config)
	if applied.State.IsNull() {
		return false
	}
	options := applied.Options
	options.Overridden, options.Override = n, n.WrapPrimitive(stored)
	if a.sdk != nil {
		options.Override = applyStateFunc(a.sdk.sdkSchemas[n], options.Override)
	} else if !n.Accepts(stored) { // a hook need not handle an invalid value, and a plugin's crash is costly
		return false
	}
	o := a.run(testCase{before: config, after: edited, state: a.BuildState(applied.Created, options)}, hookMode{suppress: true})
	if o.OK {
		return o.PreservesPrior(n)
	}
	return o.Panic != nil || o.ContractError != ""
}

// maySuppress reports whether the provider could plan a change of n as none.
func (a *auditor) maySuppress(n *generate.Node) bool {
	return a.sdk == nil || slices.ContainsFunc(n.ListAncestry(), func(n *generate.Node) bool {
		return a.sdk.getSuppressor(n) != nil || a.sdk.sdkSchemas[n].Set != nil || a.sdk.hasStateFunc(n)
	})
}

// checkSuppressedEditHasEffect reports an edit of n that is suppressed, and still updates or replaces.
func (a *auditor) checkSuppressedEditHasEffect(n *generate.Node, description string, t testCase, o generate.Outcome) {
	if o.Action != terraform.Update && o.Action != terraform.Replace {
		return
	}
	hasEffect := func(t testCase, again generate.Outcome) bool {
		switch {
		case again.Action != o.Action:
			return false
		case a.sdk != nil:
			return a.maySuppress(n) && a.runWithoutCustomizeDiff(t).Action == terraform.NoChange
		}
		return again.PreservesPrior(n)
	}
	if !hasEffect(t, o) {
		return
	}
	c := a.newCandidate(n, RespellingUpdates, t, hasEffect)
	c.Detail, c.Fix = fmt.Sprintf("When %s, the provider suppresses that change, but the plan is still an update.", description), fixHasChange
	if o.Action == terraform.Replace {
		c.Check, c.Detail = RespellingReplaces, fmt.Sprintf("When %s, the provider suppresses that change, but the resource is still replaced.", description)
	}
	if !a.isLegacy() {
		c.Fix = fixSuppressedInFramework
	}
	a.confirm(c)
}

// checkSuppressedEditInSet reports a change that the suppressor of n suppresses and
// the set's hash does not, if the new element replaces the resource.
func (a *auditor) checkSuppressedEditInSet(n *generate.Node, p generate.Pair, t testCase) {
	if a.sdk.getSuppressor(n) == nil || !n.IsInSet() || !a.sdk.suppressesDirectly(n, p) {
		return
	}
	replaces := func(t testCase) bool { return a.runAll(t).Action == terraform.Replace }
	if replaces(t) {
		c := a.newSuppressorCandidate(n, RespellingReplaces, t, replaces)
		c.Detail = "When " + generate.Representation + ", the suppressor returns true. The set's hash differs, so the element is new and the resource is replaced."
		c.Fix = fixSuppressorInSet
		a.confirm(c)
	}
}
