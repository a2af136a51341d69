package compare

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// testCase is a config to plan against the state that another config left.
type testCase struct {
	before, after cty.Value // before is null for a create
	// isUnchanged is true if the configs are the same, so that only the version changes.
	isUnchanged bool
	description string         // completes "when ..."
	target      *generate.Node // the argument that the case is about, or the root
}

func newUnchangedCase(config cty.Value, target *generate.Node) testCase {
	return testCase{config, config, true, "the config is unchanged", target}
}

// observation is what both versions did in a test case. An outcome is zero if that plan was not made.
type observation struct {
	testCase
	prior    *priorState // nil for a create
	old, new generate.Outcome
}

// difference is what one check found in an observation.
type difference struct {
	kind          Kind
	node          *generate.Node // in either tree
	cause, detail string
	// errorKey identifies the error of a rejection, which may have no path.
	errorKey string
}

// getKey returns a string that is equal for differences that are reported only once.
func (d difference) getKey() string { return string(d.kind) + " " + d.node.Key + " " + d.errorKey }

func (c *comparer) observe(t testCase) observation {
	o := observation{testCase: t}
	oldRequest, newRequest := generate.Request{Config: t.after}, generate.Request{Config: t.after}
	if !t.before.IsNull() {
		o.prior = c.getPriorState(t.before)
		if t.isUnchanged {
			o.old, o.new = o.prior.oldPlan, o.prior.newPlan
			return o
		}
		if o.prior.newPriorForEdits == nil {
			return o
		}
		oldRequest.Prior, newRequest.Prior = &o.prior.oldUpgrade.Prior, o.prior.newPriorForEdits
	}
	o.old = c.plan(c.old, oldRequest)
	if !hasFailed(o.old) && c.findIncompatibleNode(t.after) == nil {
		o.new = c.plan(c.new, newRequest)
	}
	return o
}

// runChecks returns every difference in o.
func (c *comparer) runChecks(o observation) []difference {
	return slices.Concat(
		c.checkStateRejected(o), c.checkValueLost(o), c.checkNewReplacement(o), c.checkSuppressedChange(o),
		c.checkLostReplacement(o), c.checkConfigRejected(o), c.checkNewUpdate(o),
	)
}

// runTestCase reports the differences in t, and first those in the state that it starts from.
func (c *comparer) runTestCase(t testCase) {
	if !t.isUnchanged && !t.before.IsNull() {
		c.runTestCase(newUnchangedCase(t.before, t.target))
	}
	o := c.observe(t)
	if t.isUnchanged && o.prior.isChecked {
		return
	}
	if t.isUnchanged {
		o.prior.isChecked = true
	}
	for _, outcome := range []generate.Outcome{o.old, o.new} {
		if outcome.NeedsClient() {
			c.generator.Skipped[t.target] = outcome.GetSkipReason()
		}
	}
	for _, d := range c.runChecks(o) {
		c.confirm(o, d)
	}
}
