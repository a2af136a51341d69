package compare

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkNewUpdate finds an update that the new version plans where the old one plans no change.
func (c *comparer) checkNewUpdate(o observation) (differences []difference) {
	if o.old.Action != terraform.NoChange || o.new.Action != terraform.Update {
		return nil
	}
	for _, n := range c.explainUpdate(o) {
		cause := c.getName(n) + " now plans an update"
		if c.isLost(o, n) {
			cause = c.describeUpgrade()
		}
		differences = append(differences, difference{kind: NewUpdate, node: n, cause: cause, detail: describeActions(o)})
	}
	return differences
}

// explainUpdate returns the nodes that explain the new version's update. It omits
// what a refresh usually removes: null against zero, and the default of a new attribute.
func (c *comparer) explainUpdate(o observation) []*generate.Node {
	changes := c.listChanges(o.new)
	isAdded := func(n *generate.Node) bool { return c.counterparts[n] == nil }
	isNoise := func(n *generate.Node) bool { return isAdded(n) || c.correctsPlaceholder(o, n) }
	if significant := slices.DeleteFunc(slices.Clone(changes.known), isNoise); len(significant) > 0 {
		return significant
	}
	// The framework marks computed attributes unknown after any difference, also an omitted one.
	if len(changes.known)+len(changes.zeroOnly) > 0 || len(changes.unknown) == 0 {
		return nil
	}
	if !o.isUnchanged { // the edit is suppressed, and still has an effect
		return []*generate.Node{o.target}
	}
	if slices.ContainsFunc(changes.unknown, isAdded) {
		return nil
	}
	for _, n := range changes.unknown {
		if slices.ContainsFunc(n.CollectValues(o.new.Before), terraform.IsKnownNonNull) {
			return []*generate.Node{n}
		}
	}
	return nil
}
