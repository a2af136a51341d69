package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// matchEdited matches what matchIdentical left, for a rule that compares
// rulePaths in each element. It reports whether an unknown value could change the result.
//
// No key identifies these elements. So a change to rulePaths is reported only if
// nothing else was edited, or if no reading of the edit leaves them unchanged.
func (m *matcher) matchEdited(rulePaths []attrpath.Path) (isUnknown bool) {
	n := m.node
	isUnknown = slices.ContainsFunc(m.findUnkeyedIndexes(), m.hasUnknownKey)
	isOrdered := n.Kind == List || n.Key != nil
	switch {
	case len(rulePaths) == 0, n.Elem.Kind != Object, containsEmptyPath(rulePaths):
		// The rule compares whole elements.
		m.matchLoosely()
		if isOrdered {
			m.matchUnkeyedInOrder()
		}
	case isOrdered:
		m.matchEditedRepeatedKeys(rulePaths)
		isUnknown = m.matchEditedInList(rulePaths) || isUnknown
	default:
		m.matchEditedInSet(rulePaths)
	}
	return isUnknown
}

func (m *matcher) hasUnknownKey(i int) bool {
	return slices.ContainsFunc(m.node.Key, func(fieldIndex int) bool { return m.config[i].At(fieldIndex).IsUnknown() })
}

func (m *matcher) matchUnkeyedInOrder() {
	m.matchInOrder(m.findUnkeyedIndexes(), m.findRemovedIndexes())
}

func (m *matcher) matchUnkeyedBy(elem *Node) {
	m.matchBy(elem, func(i int) bool { return !m.hasKnownKey(i) })
}

// splitFields returns the projections of the element on rulePaths, and on all other fields.
func (m *matcher) splitFields(rulePaths []attrpath.Path) (ruleFields, otherFields *Node) {
	ruleFields = m.node.Elem.projectPaths(rulePaths, (*Node).ComparesAtomically)
	return ruleFields, m.node.Elem.filterFields(func(i int) bool { return !slices.Contains(ruleFields.compared, i) })
}

// matchEditedRepeatedKeys treats the elements that share a key as a list with no key.
func (m *matcher) matchEditedRepeatedKeys(rulePaths []attrpath.Path) {
	if m.hasRepeatedKey == nil {
		return
	}
	_, otherFields := m.splitFields(rulePaths)
	withKey := slices.Clone(rulePaths)
	for _, fieldIndex := range m.node.Key {
		withKey = append(withKey, attrpath.Path{m.node.Elem.Fields[fieldIndex].Step()})
	}
	m.matchRepeatedKeys(m.node.Elem.projectPaths(withKey, (*Node).ComparesAtomically))
	m.matchRepeatedKeys(m.node.Elem.filterFields(func(i int) bool {
		return slices.Contains(m.node.Key, i) || slices.Contains(otherFields.compared, i)
	}))
	m.matchRepeatedKeys(m.node.projectKey())
}

func (m *matcher) matchEditedInSet(rulePaths []attrpath.Path) {
	ruleFields, _ := m.splitFields(rulePaths)
	m.matchLoosely()
	m.matchUnkeyedBy(ruleFields)
	// The rest may differ only beside a rule's path, inside a value that was compared atomically.
	m.matchUnkeyedBy(m.node.Elem.projectPaths(rulePaths, func(*Node) bool { return false }))
}

func (m *matcher) matchEditedInList(rulePaths []attrpath.Path) (isUnknown bool) {
	ruleFields, otherFields := m.splitFields(rulePaths)
	byRuleFields := func(m *matcher) { m.matchUnkeyedBy(ruleFields) }
	byOtherFields := func(m *matcher) { m.matchUnkeyedBy(otherFields) }
	leavesRuleFields := func(m *matcher) bool { return m.leavesUnchanged(ruleFields) }
	switch {
	case m.tryPass((*matcher).matchUnkeyedInOrder, leavesRuleFields):
		// Only other fields were edited, in place.
		return false
	case m.tryPass(byOtherFields, (*matcher).isComplete):
		// Only the rule's fields were edited.
		return false
	case m.tryPass(byRuleFields, leavesRuleFields):
		// Only other fields were edited, and elements have moved.
		return false
	}
	byOtherFields(m)
	// With several candidates left, the value of an unknown field could select another one.
	if remaining := m.findUnkeyedIndexes(); len(remaining)+len(m.findRemovedIndexes()) > 2 {
		isUnknown = slices.ContainsFunc(remaining, func(i int) bool { return m.config[i].ContainsUnknown() })
	}
	byRuleFields(m)
	m.matchUnkeyedInOrder()
	return isUnknown
}

// tryPass keeps the matches of pass only if accept is true for the result.
func (m *matcher) tryPass(pass func(*matcher), accept func(*matcher) bool) bool {
	trial := m.clone()
	pass(trial)
	if !accept(trial) {
		return false
	}
	*m = *trial
	return true
}

// isComplete reports whether no element is added or removed.
func (m *matcher) isComplete() bool {
	return !slices.Contains(m.priorIndexByConfig, noIndex) && len(m.findRemovedIndexes()) == 0
}

// leavesUnchanged reports whether every match is equal under elem, and no added or removed element sets a field of elem.
func (m *matcher) leavesUnchanged(elem *Node) bool {
	setsField := func(element Value) bool {
		return slices.ContainsFunc(elem.compared, func(i int) bool { return !elem.Fields[i].EqualsNull(element.At(i)) })
	}
	for i, j := range m.priorIndexByConfig {
		switch {
		case j >= 0 && !m.equal(elem, i, j):
			return false
		case j == noIndex && setsField(m.config[i]):
			return false
		}
	}
	return !slices.ContainsFunc(m.findRemovedIndexes(), func(j int) bool { return setsField(m.prior[j]) })
}
