package compare

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkSuppressedChange finds an edit that the old version plans and the new one does not.
func (c *comparer) checkSuppressedChange(o observation) []difference {
	if o.isUnchanged || !o.new.OK || o.target.IsRoot() {
		return nil
	}
	if o.old.Action != terraform.Update && o.old.Action != terraform.Replace {
		return nil
	}
	detail := describeActions(o)
	switch {
	case o.target.WriteOnly: // its value is never in a plan
		if o.new.Action != terraform.NoChange {
			return nil
		}
	case !c.changesTarget(o, o.old):
		return nil
	case o.new.Action == terraform.NoChange:
	case o.new.Action == terraform.Update && o.new.PreservesPrior(c.counterparts[o.target]):
		detail = "When " + o.description + ", the old version plans that change. The new version preserves the prior value, and updates only other attributes."
	default:
		return nil
	}
	return []difference{{kind: SuppressedChange, node: o.target, cause: "a change to " + o.target.Name + " is now suppressed", detail: detail}}
}

// changesTarget reports whether outcome changes the edited argument by more than null against zero.
func (c *comparer) changesTarget(o observation, outcome generate.Outcome) bool {
	changes := c.listChanges(outcome)
	isTarget := func(n *generate.Node) bool { return c.isRelated(n, o.target) }
	if slices.ContainsFunc(changes.known, isTarget) {
		return true
	}
	// A computed argument that turns unknown when it is deleted was not changed by the user.
	return o.after.ContainsMarked() && slices.ContainsFunc(changes.unknown, isTarget)
}
