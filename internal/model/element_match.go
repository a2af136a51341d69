package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// ElementMatch is a configured element of a list or set, with the prior element
// that it replaces. A plan that must give every computed field a value is built from these.
type ElementMatch struct {
	*Change
	// PriorIndex is the index of the prior element, or negative for a new element.
	PriorIndex int
	Confidence Confidence
	// InheritsComputed means that the prior element's computed values belong to
	// this element, whatever any unknown value turns out to be.
	InheritsComputed bool
}

// MatchElements returns one ElementMatch for each configured element. As in
// [Change.ListElements], comparedPaths lists the paths in an element that the caller compares.
func (c *Change) MatchElements(comparedPaths []attrpath.Path) []ElementMatch {
	c = c.ResolveConditions()
	identity := c.getIdentity()
	m := identity.clone()
	unkeyed := m.findUnkeyedIndexes()
	containsUnknown := slices.ContainsFunc(unkeyed, func(i int) bool { return m.config[i].ContainsUnknown() })

	// With neither a key nor IgnoreOrder, only the index identifies an element of a list.
	isIndexed := c.Node.Kind == List && c.Node.Key == nil && !c.Node.Unordered
	for _, i := range unkeyed {
		if isIndexed && i < len(m.prior) && m.configIndexByPrior[i] == noIndex {
			m.match(i, i)
		}
	}
	if len(unkeyed)+len(m.hasRepeatedKey) > 0 {
		m.matchLoosely()
		if len(comparedPaths) > 0 && c.Node.Key == nil {
			m.matchEditedInList(comparedPaths)
		}
		m.matchInOrder(unkeyed, m.findRemovedIndexes())
	}

	matches := make([]ElementMatch, len(m.config))
	for i, j := range m.priorIndexByConfig {
		// The cached elements are not used, because rules set their MatchUnknown.
		match := ElementMatch{Change: c.newElement(newIndexStep(i), c.Prior.At(j), m.config[i]), PriorIndex: j}
		switch {
		case identity.priorIndexByConfig[i] >= 0:
			match.Confidence, match.InheritsComputed = SameElement, !isIndexed || i == j
		case c.Node.Key != nil:
			// The key is unknown or repeated, so this may be any element.
		case j >= 0:
			match.Confidence, match.InheritsComputed = SameIndex, isIndexed && i == j && !containsUnknown
		}
		matches[i] = match
	}
	return matches
}
