package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/render"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// repeatCount is how often a difference must repeat without the cache. A hook may
// read the clock, generate random values or range over a map.
const repeatCount = 8

// confirm reports d with a minimal config, if it is new and repeats.
func (c *comparer) confirm(o observation, d difference) {
	if c.getError() != nil || c.seenKeys[d.getKey()] {
		return
	}
	// Each repetition of a crash would cost a restart.
	if !o.hasCrashed() {
		if !c.isRepeatable(o.testCase, d) {
			return
		}
		t := o.testCase
		t.before, t.after = c.oldGenerator.Minimize(t.before, t.after, c.root, func(before, after cty.Value) bool {
			t.before, t.after = before, after
			return c.reproduces(t, d)
		})
		if minimal := c.observe(t); c.reproduces(t, d) { // false only if a session has ended
			o = minimal
		}
	}
	c.markSeen(d.getKey())
	c.report(o, d)
}

func (c *comparer) reproduces(t testCase, d difference) bool {
	return slices.ContainsFunc(c.runChecks(c.observe(t)), func(other difference) bool { return other.getKey() == d.getKey() })
}

func (c *comparer) isRepeatable(t testCase, d difference) bool {
	priorStates, scope := c.priorStates, c.old.CacheScope
	defer func() { c.priorStates, c.old.CacheScope, c.new.CacheScope = priorStates, scope, scope }()
	c.old.CacheScope, c.new.CacheScope = "", ""
	for range repeatCount {
		c.priorStates = map[string]*priorState{}
		if !c.reproduces(t, d) {
			return false
		}
	}
	return true
}

func (o observation) hasCrashed() bool {
	panicInfo := o.getNewOutcome().Panic
	return panicInfo != nil && panicInfo.IsRemote
}

// getNewOutcome returns the new version's upgrade if that failed, and otherwise its plan.
func (o observation) getNewOutcome() generate.Outcome {
	if o.prior != nil && hasFailed(o.prior.newUpgrade) {
		return o.prior.newUpgrade
	}
	return o.new
}

// report keeps the first finding for each path and kind.
func (c *comparer) report(o observation, d difference) {
	if d.errorKey != "" {
		d.node = c.locateError(o, d)
	}
	// The old tree formats the path if it can, so that both versions' findings agree.
	if !c.root.Contains(d.node) {
		d.node = cmp.Or(c.counterparts[d.node], d.node)
	}
	f := Finding{
		Path: d.node.Path.String(), Kind: d.kind, Cause: d.cause, Detail: d.detail, Config: c.root.FormatConfig(o.after),
		OldPlan: c.formatPlan(o.old), NewPlan: c.formatPlan(o.getNewOutcome()),
	}
	if o.prior != nil && !o.isUnchanged && o.prior.newPlan.Action != terraform.NoChange {
		f.Detail += " The new version's plan starts from the state after its first apply."
	}
	if o.prior != nil && !o.prior.state.IsNull() {
		f.State, f.StateVersion = string(c.root.EncodeState(o.prior.state)), int(c.old.Resource.Version)
	}
	if !slices.ContainsFunc(c.findings, func(other Finding) bool { return other.Path == f.Path && other.Kind == f.Kind }) {
		c.findings = append(c.findings, f)
	}
}

// locateError returns the attribute that a rejection is about. The error's own
// path may be empty, or truncated at a set.
func (c *comparer) locateError(o observation, d difference) *generate.Node {
	message := o.getNewOutcome().GetFirstError()
	// Deep in a block, SDKv2 can give an error the path of a sibling. Its message has the right key.
	if len(d.node.ListAncestry()) > 1 && !strings.Contains(message, d.node.Key) {
		for _, sibling := range d.node.Parent.Children {
			if strings.Contains(message, sibling.Key) {
				return sibling
			}
		}
	}
	if !d.node.IsBlock() {
		return d.node
	}
	for _, n := range d.node.Children {
		if d.kind == StateRejected && c.schemaChanges[n].isTypeChange && generate.ContainsName(message, n.Name) {
			return n
		}
	}
	var optional *generate.Node
	for _, n := range c.root.ListConfigured(o.before, o.after) {
		switch {
		case n == d.node, !d.node.Contains(n):
		case !n.IsBlock() && generate.ContainsName(message, n.Name), d.kind == StateRejected && c.schemaChanges[n].isTypeChange:
			return n
		case n.Optional: // the config is minimal, so the error needs n
			optional = n
		}
	}
	if optional == nil && !o.isUnchanged && d.node.Contains(o.target) {
		return o.target
	}
	return cmp.Or(optional, d.node)
}

func (c *comparer) formatPlan(o generate.Outcome) string {
	switch {
	case o.Panic != nil:
		return strings.TrimSpace("Panic: "+generate.ShortenMessage(o.Panic.Message)+"\n"+o.Panic.Location) + "\n"
	case o.GetFirstError() != "":
		return "Error: " + generate.ShortenMessage(o.GetFirstError()) + "\n"
	case o.Action == "":
		return ""
	}
	return render.Plan(c.typeName, "example", o.Session.Resource.Schema, o.Change)
}
