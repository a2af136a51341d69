package compare

import "github.com/tfschemakit/tfschemakit/plantest/internal/terraform"

// checkLostReplacement finds an edit that the old version replaces for and the new one applies in place.
func (c *comparer) checkLostReplacement(o observation) (differences []difference) {
	if o.new.Action != terraform.Update {
		return nil
	}
	for _, n := range c.explainReplacement(o, o.old) {
		differences = append(differences, difference{kind: LostReplacement, node: n, cause: c.getName(n) + " no longer forces replacement", detail: describeActions(o)})
	}
	return differences
}
