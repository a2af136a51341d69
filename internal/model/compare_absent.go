package model

import "slices"

// equalAsAbsentObjects reports whether one side omits the single object n, and
// whatever is left on either side equals an absent object.
func (c comparer) equalAsAbsentObjects(n *Node, config, prior Value) bool {
	if len(n.AbsentBlockTests) == 0 {
		return false
	}
	// Two explicit objects are compared field by field.
	if !n.IsOmitted(config) && !prior.IsNull() {
		return false
	}
	equalsAbsent := func(object Value, isPrior bool) bool {
		return object.IsNull() || c.testAbsent(n, c.change.WithValues(n, object, object), isPrior)
	}
	return equalsAbsent(config, false) && equalsAbsent(prior, true)
}

// equalAsAbsentBlocks is equalAsAbsentObjects for a list or set of at most one block on each side.
func (c comparer) equalAsAbsentBlocks(n *Node, config, prior Value) bool {
	switch {
	case len(n.AbsentBlockTests) == 0, len(config.Items) > 1, len(prior.Items) > 1:
		return false
	case len(config.Items)+len(prior.Items) == 0:
		// Null against empty is not this declaration's concern.
		return false
	case len(config.Items)+len(prior.Items) == 2 && !config.Defaulted:
		// Two explicit blocks are compared field by field.
		return false
	}
	equalsAbsent := func(blocks Value, isPrior bool) bool {
		if len(blocks.Items) == 0 {
			return true
		}
		return c.testAbsent(n, c.change.newChild(newIndexStep(0), n.Elem, blocks.Items[0], blocks.Items[0]), isPrior)
	}
	return equalsAbsent(config, false) && equalsAbsent(prior, true)
}

func (c comparer) testAbsent(n *Node, block *Change, isPrior bool) bool {
	if !c.confidence.allowsServerValues() || block.Config.ContainsUnknown() {
		return false
	}
	block.isTestedAlone = true
	return slices.ContainsFunc(n.AbsentBlockTests, func(test AbsentBlockTest) bool { return test(block, isPrior) })
}
