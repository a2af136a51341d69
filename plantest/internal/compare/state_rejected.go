package compare

import "github.com/tfschemakit/tfschemakit/plantest/internal/generate"

// checkStateRejected finds a state of the old version that the new one cannot upgrade or decode.
func (c *comparer) checkStateRejected(o observation) []difference {
	if !o.isUnchanged || !hasFailed(o.prior.newUpgrade) || o.prior.dependsOnPlaceholder {
		return nil
	}
	d := c.newErrorDifference(StateRejected, o.prior.newUpgrade)
	d.cause = c.describeUpgrade()
	d.detail = "The new version cannot load the old version's state: " + generate.ShortenMessage(o.prior.newUpgrade.GetFirstError())
	return []difference{d}
}

// describeUpgrade is the cause of each finding that the state upgrade explains.
func (c *comparer) describeUpgrade() string { return "the state upgrade of " + c.typeName }

// newErrorDifference returns a difference that is identified by the first error in failed.
func (c *comparer) newErrorDifference(kind Kind, failed generate.Outcome) difference {
	d := difference{kind: kind, node: c.root, errorKey: "error " + generate.NormalizeMessage(failed.GetFirstError())}
	if failed.Panic != nil {
		d.errorKey += failed.Panic.Location
	} else if len(failed.Errors) > 0 {
		d.node = failed.Errors[0].Node
	}
	return d
}
