package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

const (
	// noIndex is the index of an absent item, and the match of an unmatched element.
	noIndex = multiset.None
	// duplicate is the match of a set element that equals another element on its own side.
	duplicate = noIndex - 1
)

// matcher matches the configured elements of a list or set with the prior
// elements. By convention i indexes config, and j indexes prior.
type matcher struct {
	comparer
	node          *Node
	config, prior []Value
	// Each entry of these is an index of the other side, noIndex or duplicate.
	priorIndexByConfig, configIndexByPrior []int
	// isAmbiguous marks the configured elements that another prior element would match equally well.
	isAmbiguous map[int]bool
	// hasRepeatedKey marks the edited configured elements whose key does not identify them.
	hasRepeatedKey map[int]bool
}

func (c comparer) newMatcher(n *Node, config, prior Value) *matcher {
	count := len(config.Items)
	indexes := slices.Repeat([]int{noIndex}, count+len(prior.Items))
	return &matcher{
		comparer: c, node: n, config: config.Items, prior: prior.Items,
		priorIndexByConfig: indexes[:count:count], configIndexByPrior: indexes[count:],
	}
}

// clone returns a copy for further passes. Only the original's isAmbiguous is meaningful.
func (m *matcher) clone() *matcher {
	clone := *m
	clone.priorIndexByConfig, clone.configIndexByPrior = slices.Clone(m.priorIndexByConfig), slices.Clone(m.configIndexByPrior)
	clone.isAmbiguous = nil
	return &clone
}

func (m *matcher) match(i, j int) { m.priorIndexByConfig[i], m.configIndexByPrior[j] = j, i }

// findUnmatchedIndexes returns the indexes of the configured and prior elements that have no match.
func (m *matcher) findUnmatchedIndexes() (configIndexes, priorIndexes []int) {
	return findNoIndex(m.priorIndexByConfig), findNoIndex(m.configIndexByPrior)
}

// findRemovedIndexes returns the unmatched prior elements, without the server-managed ones.
func (m *matcher) findRemovedIndexes() []int {
	return slices.DeleteFunc(findNoIndex(m.configIndexByPrior), func(j int) bool {
		return m.confidence.allowsServerValues() && m.node.IsServerManagedItem(m.prior[j])
	})
}

func findNoIndex(matches []int) (indexes []int) {
	for index, match := range matches {
		if match == noIndex {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// equal reports whether the configured element i equals the prior element j under elem.
func (m *matcher) equal(elem *Node, i, j int) bool {
	return m.compareChild(newIndexStep(i), elem, m.config[i], m.prior[j]) == False
}

// matchUnchanged matches the elements that are semantically equal.
func (m *matcher) matchUnchanged() {
	if m.matchAllByIndex() {
		return
	}
	m.matchBy(m.node.Elem, nil)
	m.matchSuppressed()
	if m.node.Kind == Set {
		m.markDuplicates(m.config, m.priorIndexByConfig)
		m.markDuplicates(m.prior, m.configIndexByPrior)
	}
}

// matchAllByIndex handles the usual case, in which nothing has changed or moved.
// It matches nothing, and returns false, in any other case.
func (m *matcher) matchAllByIndex() bool {
	if len(m.config) != len(m.prior) {
		return false
	}
	for i := range m.config {
		if !m.equal(m.node.Elem, i, i) {
			return false
		}
	}
	for i := range m.config {
		m.match(i, i)
	}
	return true
}

// matchSuppressed matches the elements that are equal because of a custom
// suppressor, whose result is known only for the element at the same index.
func (m *matcher) matchSuppressed() {
	for i := range min(len(m.config), len(m.prior)) {
		isUnmatched := m.priorIndexByConfig[i] == noIndex && m.configIndexByPrior[i] == noIndex
		if isUnmatched && m.config[i].containsSuppressedPrior() && m.equal(m.node.Elem, i, i) {
			m.match(i, i)
		}
	}
}

// matchBy matches the unmatched elements that are equal under elem. If include
// is not nil, only the configured elements that it selects take part.
func (m *matcher) matchBy(elem *Node, include func(i int) bool) {
	runPass := func(pass func(configIndexes, priorIndexes []int)) {
		configIndexes, priorIndexes := m.findUnmatchedIndexes()
		if include != nil {
			configIndexes = slices.DeleteFunc(configIndexes, func(i int) bool { return !include(i) })
		}
		if len(configIndexes) > 0 && len(priorIndexes) > 0 {
			pass(configIndexes, priorIndexes)
		}
	}
	f := &fingerprinter{precision: exact}
	matchFingerprints := func(configIndexes, priorIndexes []int) {
		m.forEachGroup(f, elem, configIndexes, priorIndexes, m.matchInterchangeable)
	}
	runPass(matchFingerprints)
	f.precision = normalized
	for f.formIndex = 0; f.formIndex < elem.maxFormCount; f.formIndex++ {
		runPass(matchFingerprints)
	}
	if elem.needsSearch || f.sawWhitespace {
		runPass(func(configIndexes, priorIndexes []int) { m.matchBySearch(elem, configIndexes, priorIndexes) })
	}
}

// forEachGroup calls visit for each fingerprint that both sides have. The slices are reused for the next group.
func (m *matcher) forEachGroup(f *fingerprinter, elem *Node, configIndexes, priorIndexes []int, visit func(configIndexes, priorIndexes []int)) {
	groups := multiset.NewGroups[string](len(configIndexes), len(priorIndexes))
	for _, i := range configIndexes {
		// An unknown value equals nothing.
		if fingerprint, isKnown := f.encode(elem, m.config[i]); isKnown {
			groups.AddLeft(fingerprint, i)
		}
	}
	for _, j := range priorIndexes {
		fingerprint, _ := f.encode(elem, m.prior[j])
		groups.AddRight(fingerprint, j)
	}
	groups.Each(visit)
}

// matchInterchangeable matches elements that nothing distinguishes: at the same index if possible, then in order.
func (m *matcher) matchInterchangeable(configIndexes, priorIndexes []int) {
	for _, i := range configIndexes {
		if _, found := slices.BinarySearch(priorIndexes, i); found {
			m.match(i, i)
		}
	}
	m.matchInOrder(configIndexes, priorIndexes)
}

// matchInOrder matches the first unmatched element of each side, then the second, and so on.
func (m *matcher) matchInOrder(configIndexes, priorIndexes []int) {
	for _, i := range configIndexes {
		for len(priorIndexes) > 0 && m.configIndexByPrior[priorIndexes[0]] != noIndex {
			priorIndexes = priorIndexes[1:]
		}
		if m.priorIndexByConfig[i] == noIndex && len(priorIndexes) > 0 {
			m.match(i, priorIndexes[0])
		}
	}
}

// matchRemainingInOrder is matchInOrder for all unmatched elements but the server-managed ones.
func (m *matcher) matchRemainingInOrder() {
	m.matchInOrder(findNoIndex(m.priorIndexByConfig), m.findRemovedIndexes())
}

// markDuplicates marks each unmatched element of one side of a set that equals another element of that side.
func (m *matcher) markDuplicates(elements []Value, matches []int) {
	elem := m.node.Elem
	switch {
	case !slices.Contains(matches, noIndex):
		return
	case elem.IsPrimitive() && elem.maxFormCount == 0:
		// Terraform has already merged identical primitives.
		return
	}
	f := &fingerprinter{precision: canonical}
	seen := make(map[string]bool, len(elements))
	// A matched element is never the duplicate, so those are recorded first.
	for _, isMatched := range []bool{true, false} {
		for index, element := range elements {
			if isMatched != (matches[index] >= 0) {
				continue
			}
			fingerprint, isKnown := f.encode(elem, element)
			if !isKnown {
				continue
			}
			if seen[fingerprint] && !isMatched {
				matches[index] = duplicate
			}
			seen[fingerprint] = true
		}
	}
}
