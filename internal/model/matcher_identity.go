package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Confidence says whether a configured element is the prior element that it is compared with.
type Confidence int8

const (
	// DifferentElement is for an element that has moved, or has another key.
	DifferentElement Confidence = iota
	// SameIndex is for an edited element with no key, which may also be a new element.
	SameIndex
	// SameElement is for an element that is the only one, has the same key, or is unchanged.
	SameElement
)

// allowsServerValues reports whether the keys, elements and defaults that the server added can be preserved.
func (c Confidence) allowsServerValues() bool { return c >= SameIndex }

// matchIdentical matches the elements that are known to be the same element:
// the unchanged ones, and then those that have the same unique key.
func (m *matcher) matchIdentical() {
	n := m.node
	switch {
	case n.Key != nil:
		m.matchByKey()
	case n.MaxItemsOne && n.Elem.Kind == Object && len(m.config) == 1 && len(m.prior) == 1:
		m.match(0, 0)
	default:
		m.matchUnchanged()
	}
}

func (m *matcher) matchByKey() {
	if m.matchAllByIndex() {
		return
	}
	// An element that leaves its key to the server goes last, so that it cannot take one that another names.
	m.matchBy(m.node.Elem, m.hasKnownKey)
	m.markRepeatedKeys()
	m.matchBy(m.node.projectKey(), m.hasUniqueKey)
	m.matchUnchanged()
}

// markRepeatedKeys finds the unmatched elements that share a key with another unmatched element.
func (m *matcher) markRepeatedKeys() {
	configIndexes, priorIndexes := m.findUnmatchedIndexes()
	if len(configIndexes) == 0 || len(priorIndexes) == 0 {
		return
	}
	f := &fingerprinter{precision: canonical}
	m.forEachGroup(f, m.node.projectKey(), configIndexes, priorIndexes, func(configIndexes, priorIndexes []int) {
		if len(configIndexes)+len(priorIndexes) == 2 {
			return
		}
		for _, i := range configIndexes {
			m.hasRepeatedKey = addIndex(m.hasRepeatedKey, i)
		}
	})
}

// hasKnownKey reports whether the collection has a key, and the configured element i has a known value for it.
func (m *matcher) hasKnownKey(i int) bool {
	for _, fieldIndex := range m.node.Key {
		switch value := m.config[i].At(fieldIndex); {
		case value.IsUnknown():
			return false
		case value.IsNull() && m.node.Elem.Fields[fieldIndex].Computed:
			// The server chooses the key.
			return false
		}
	}
	return m.node.Key != nil
}

func (m *matcher) hasUniqueKey(i int) bool { return m.hasKnownKey(i) && !m.hasRepeatedKey[i] }

// matchRepeatedKeys matches the elements that have a repeated key under elem, a
// projection that includes the key. Such a match says nothing about identity.
func (m *matcher) matchRepeatedKeys(elem *Node) {
	if m.hasRepeatedKey != nil {
		m.matchBy(elem, func(i int) bool { return m.hasRepeatedKey[i] })
	}
}

// findUnkeyedIndexes returns the unmatched configured elements that have no known key.
func (m *matcher) findUnkeyedIndexes() []int {
	return slices.DeleteFunc(findNoIndex(m.priorIndexByConfig), m.hasKnownKey)
}

// matchLoosely adds the matches that are not known to be the same element, but
// are no addition or removal either: objects that have the same repeated key, or
// that have no key and differ only in fields which the server can choose.
func (m *matcher) matchLoosely() {
	elem := m.node.Elem
	switch {
	case m.node.Key != nil:
		m.matchRepeatedKeys(m.node.projectKey())
	case elem.Contains((*Node).isComputedWithoutDefault):
		if arguments := elem.projectArguments(); len(arguments.compared) > 0 {
			m.matchBy(arguments, nil)
		}
	}
}

// matchDrifted matches what matchIdentical has left of an API response. For each
// configured element it returns the match if no other element can be it, or else noIndex.
func (m *matcher) matchDrifted() (onlyCandidates []int) {
	m.matchLoosely()
	configIndexes, priorIndexes := findNoIndex(m.priorIndexByConfig), m.findRemovedIndexes()
	m.matchInOrder(configIndexes, priorIndexes)
	onlyCandidates = slices.Repeat([]int{noIndex}, len(m.config))
	if m.node.Key != nil {
		// The key differs or is repeated.
		return onlyCandidates
	}
	isInPlace := slices.Equal(configIndexes, priorIndexes)
	if m.node.Kind == Set || m.node.Unordered {
		isInPlace = len(configIndexes) == 1 && len(priorIndexes) == 1
	}
	for i, j := range m.priorIndexByConfig {
		switch _, isByPosition := slices.BinarySearch(configIndexes, i); {
		case isByPosition && isInPlace, !isByPosition && !m.isAmbiguous[i]:
			onlyCandidates[i] = j
		}
	}
	return onlyCandidates
}

// getIdentity returns the result of matchIdentical for the collection c. Callers must not modify it.
func (c *Change) getIdentity() *matcher {
	if c.identity != nil {
		return c.identity
	}
	cycleCount := c.View.cycleCount
	m := c.newComparer().newMatcher(c.Node, c.Config, c.Prior)
	m.matchIdentical()
	// A later condition must meet the same cycle, so inside a condition that result is not cached.
	if cycleCount == c.View.cycleCount || !c.View.isInCondition() {
		c.identity = m
	}
	return m
}

// GetConfidence returns the lowest confidence of the list elements around c, which is reached by index.
func (c *Change) GetConfidence() Confidence {
	if c.Parent == nil {
		return SameElement
	}
	outer := c.Parent.GetConfidence()
	if outer == DifferentElement || c.Step.Kind != attrpath.Index || c.Node.Kind != Object {
		return outer
	}
	return min(outer, c.Parent.getIdentity().getConfidence(c.Step.Index))
}

// getConfidence compares the configured and the prior element at index i.
func (m *matcher) getConfidence(i int) Confidence {
	switch {
	case i >= len(m.config), i >= len(m.prior):
		return DifferentElement
	case m.priorIndexByConfig[i] == i && m.isAmbiguous[i]:
		return SameIndex
	case m.priorIndexByConfig[i] == i:
		return SameElement
	case m.priorIndexByConfig[i] != noIndex, m.configIndexByPrior[i] != noIndex:
		// One of the two is known to be at another index.
		return DifferentElement
	case !m.hasKnownKey(i):
		return SameIndex
	case m.hasRepeatedKey[i] && m.equal(m.node.projectKey(), i, i):
		return SameIndex
	}
	return DifferentElement
}

// GetMatchedIndexes returns, for each configured element of a list or set, the
// index of the prior element that is known to be the same, or a negative number.
func (c *Change) GetMatchedIndexes() []int {
	return c.ResolveConditions().getIdentity().priorIndexByConfig
}

// MatchUnchanged is GetMatchedIndexes for the semantically equal elements only. It
// also returns the indexes of the other prior elements, without the server-managed ones.
func (c *Change) MatchUnchanged() (priorIndexByConfig, removedIndexes []int) {
	m := c.newComparer().newMatcher(c.ResolveConditions().Node, c.Config, c.Prior)
	m.matchUnchanged()
	return m.priorIndexByConfig, m.findRemovedIndexes()
}
