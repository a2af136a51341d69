package compare

import (
	"errors"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// checkConfigRejected finds a config that the old version accepts and the new one does not.
func (c *comparer) checkConfigRejected(o observation) []difference {
	if !o.old.OK || !hasFailed(o.new) {
		return nil
	}
	if o.isUnchanged && o.prior.dependsOnPlaceholder {
		return nil
	}
	// A config that omits a newly required argument, or has a value of the old type, is a schema change.
	for _, n := range c.root.ListConfigured(o.after) {
		if c.schemaChanges[n].isTypeChange && o.new.Config.IsNull() {
			return nil
		}
	}
	d := c.newErrorDifference(ConfigRejected, o.new)
	if c.schemaChanges[d.node].isNewlyRequired && !d.node.IsSetIn(o.after) {
		return nil
	}
	d.cause = "the validation of " + c.getName(d.node)
	if o.new.Validated {
		d.cause = "the plan hooks of " + c.typeName
	}
	d.detail = "When " + o.description + ", the old version accepts the config. The new version fails: " + generate.ShortenMessage(o.new.GetFirstError())
	return []difference{d}
}

// rejection is a config, or one primitive of an argument, that only the old version accepts.
type rejection struct {
	config    cty.Value // null for a primitive
	node      *generate.Node
	primitive cty.Value
}

// planCreateInBoth is the generator's plan. It returns the new version's outcome if only that one fails.
func (c *comparer) planCreateInBoth(request generate.Request) generate.Outcome {
	oldOutcome := c.plan(c.old, request)
	if hasFailed(oldOutcome) {
		return oldOutcome
	}
	if n := c.findIncompatibleNode(request.Config); n != nil {
		if n.Optional && oldOutcome.OK { // the search can choose another argument
			return generate.Outcome{Session: c.new, Errors: []generate.Diagnostic{{Node: n, Message: reasonIncompatibleSchema}}}
		}
		return oldOutcome
	}
	if !oldOutcome.OK {
		return oldOutcome
	}
	newOutcome := c.plan(c.new, request)
	if newOutcome.OK {
		return oldOutcome
	}
	if hasFailed(newOutcome) && c.markSeen("config "+c.newErrorDifference(ConfigRejected, newOutcome).getKey()) {
		c.pendingRejections = append(c.pendingRejections, rejection{config: request.Config, node: c.root})
	}
	return newOutcome
}

// validateInBoth is the validator of each argument. It accepts what both versions accept.
func (c *comparer) validateInBoth(n *generate.Node, primitive cty.Value) error {
	oldErr := c.old.ValidatePrimitive(n, primitive)
	if !c.isAcceptedByNewSchema(n) {
		return oldErr
	}
	newErr := c.new.ValidatePrimitive(n, primitive)
	if oldErr == nil && newErr != nil && c.markSeen("value "+n.Key+generate.NormalizeMessage(newErr.Error())) {
		c.pendingRejections = append(c.pendingRejections, rejection{node: n, primitive: primitive})
	}
	return errors.Join(oldErr, newErr)
}

// boundaryValues are outside most ranges, lengths and patterns.
var boundaryValues = map[generate.PrimitiveType][]cty.Value{
	generate.String: {cty.StringVal("Alpha Team 17!"), cty.StringVal(strings.Repeat("a", 5000))},
	generate.Int:    {cty.NumberIntVal(-17), cty.NumberIntVal(999_999_999), cty.NumberFloatVal(17.5)},
}

// probeValidator validates extreme values of n, and the bounds and choices that their errors name.
// validateInBoth records each one that only the new version rejects.
func (c *comparer) probeValidator(n *generate.Node) {
	if n.IsBlock() {
		return
	}
	for _, value := range boundaryValues[n.Primitive] {
		// Equal errors name equal bounds.
		oldErr, err := c.old.ValidatePrimitive(n, value), n.Validate(value)
		if oldErr != nil && err.Error() != oldErr.Error()+"\n"+oldErr.Error() {
			n.ExtractValues(oldErr.Error(), generate.MaxNamedValues)
		}
	}
}

// reportRejections runs a test case for each pending rejection. The new version
// may reject the state of such a config too.
func (c *comparer) reportRejections() {
	for len(c.pendingRejections) > 0 {
		r := c.pendingRejections[0]
		c.pendingRejections = c.pendingRejections[1:]
		if r.config.IsNull() {
			r.config = r.node.SetPrimitive(c.generator.GetConfig(r.node), r.primitive)
		}
		if !c.validateOnly {
			c.runTestCase(newUnchangedCase(r.config, r.node))
		}
		c.runTestCase(testCase{before: generate.Null, after: r.config, description: "the resource is created", target: r.node})
	}
}
