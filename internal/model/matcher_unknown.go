package model

import (
	"slices"
)

// compareUnmatched reports whether the elements that matchUnchanged left are a
// change. That is unknown if each configured one may turn out to equal a prior one.
func (m *matcher) compareUnmatched() Tribool {
	configIndexes, candidates := m.findUnmatchedIndexes()
	switch {
	case len(configIndexes) < len(m.findRemovedIndexes()):
		return True
	case len(configIndexes) == 0:
		return False
	case m.node.Kind == Set:
		// An element of a set may also turn out to duplicate a matched one.
		for j, i := range m.configIndexByPrior {
			if i != noIndex {
				candidates = append(candidates, j)
			}
		}
	}
	if m.countPossibleMatches(configIndexes, candidates) < len(configIndexes) {
		return True
	}
	return Unknown
}

// countPossibleMatches counts the configured elements that may equal one of the
// prior candidates once every value and condition is known.
func (m *matcher) countPossibleMatches(configIndexes, candidates []int) (count int) {
	elem := m.node.Elem
	// With no unknown value and no condition, an unmatched element stays unmatched.
	configIndexes = slices.DeleteFunc(slices.Clone(configIndexes), func(i int) bool {
		return !elem.needsContext && !m.config[i].ContainsUnknown()
	})
	countInGroup := func(configIndexes, candidates []int) {
		for _, i := range configIndexes {
			if m.mayEqualAny(i, candidates) {
				count++
			}
		}
	}
	isWhollyUnknown := func(i int) bool { return m.config[i].IsUnknown() }
	if len(configIndexes) < 2 || elem.Kind != Object || slices.ContainsFunc(configIndexes, isWhollyUnknown) {
		countInGroup(configIndexes, candidates)
		return count
	}
	// Grouping by the known fields keeps the search from being quadratic.
	knownFields := elem.filterFields(func(fieldIndex int) bool {
		return !slices.ContainsFunc(configIndexes, func(i int) bool {
			value := m.config[i].At(fieldIndex)
			return value.ContainsUnknown() || value.containsSuppressedPrior()
		})
	})
	m.forEachCandidateGroup(knownFields, configIndexes, candidates, countInGroup)
	return count
}

// mayEqualAny reports whether the configured element i may turn out to equal one of the prior candidates.
func (m *matcher) mayEqualAny(i int, candidates []int) bool {
	containsUnknown := m.config[i].ContainsUnknown()
	// The match is most likely at the same index, or soon after it.
	start, _ := slices.BinarySearch(candidates, i)
	for offset := range candidates {
		j := candidates[(start+offset)%len(candidates)]
		switch m.compareElements(m.node, i, m.config[i], m.prior[j]) {
		case Unknown:
			return true
		case False:
			// The unknown value is ignored, but it kept the element from having a fingerprint.
			if containsUnknown {
				return true
			}
		}
	}
	return false
}
