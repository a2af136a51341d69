package compare

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkNewReplacement finds a replacement that only the new version plans.
func (c *comparer) checkNewReplacement(o observation) (differences []difference) {
	if o.old.Action != terraform.NoChange && o.old.Action != terraform.Update {
		return nil
	}
	for _, n := range c.explainReplacement(o, o.new) {
		d := difference{kind: NewReplacement, node: n, cause: c.getName(n) + " now forces replacement", detail: describeActions(o)}
		changes := c.listChanges(o.new)
		switch {
		case !o.isUnchanged:
		case c.correctsPlaceholder(o, n):
			continue
		case c.isLost(o, n):
			d.cause = c.describeUpgrade()
		case c.counterparts[n] == nil:
			d.detail += " The attribute is new, so this does not happen if Read sets it to the planned value."
		case slices.ContainsFunc(changes.zeroOnly, n.Contains) && !slices.ContainsFunc(changes.known, n.Contains):
			d.cause = "null and a zero value now differ in " + c.typeName
			d.detail += " The values are null and a zero value, so this does not happen if Read stores the planned one."
		}
		differences = append(differences, d)
	}
	return differences
}
