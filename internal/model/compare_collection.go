package model

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/equiv"
)

func (c comparer) compareCollections(n *Node, config, prior Value) Tribool {
	switch {
	case len(config.Items)+len(prior.Items) == 0:
		return FromBool(config.IsNull() != prior.IsNull() && n.distinguishesNull())
	case n.Kind == Map:
		return c.compareMaps(n, config, prior)
	case c.equalAsCollection(n, config, prior):
		return False
	case n.Kind == Set, n.Unordered:
		return c.compareUnordered(n, config, prior)
	}
	return c.compareOrdered(n, config, prior)
}

func (c comparer) compareMaps(n *Node, config, prior Value) Tribool {
	differs := False
	forEachKey(config, prior, func(key string, configIndex, priorIndex int) bool {
		differs = differs.Or(c.compareEntries(n, key, config, prior, configIndex, priorIndex))
		return differs != True
	})
	return differs
}

func (c comparer) compareEntries(n *Node, key string, config, prior Value, configIndex, priorIndex int) Tribool {
	step := newKeyStep(key)
	elem, configEntry, priorEntry := n.ElemAt(step), config.At(configIndex), prior.At(priorIndex)
	if n.isAbsentEntry(configEntry) {
		configIndex = noIndex
	}
	if n.isAbsentEntry(priorEntry) {
		priorIndex = noIndex
	}
	switch {
	case configIndex == noIndex && priorIndex == noIndex:
		return False
	case configIndex == noIndex && c.confidence.allowsServerValues() && n.IsServerManagedItem(priorEntry):
		return False
	case elem.IsMapEntry:
		// The entry's own helpers decide whether its absence is a change.
	case configIndex == noIndex:
		return True
	case priorIndex == noIndex && configEntry.IsUnknown() && n.NullEquality == NullEqualsZero:
		// The value may turn out null, which SDKv2 reads as absent.
		return Unknown
	case priorIndex == noIndex:
		return True
	}
	return c.compareChild(step, elem, configEntry, priorEntry)
}

// equalAsCollection reports whether two lists or sets are equal without comparing their elements.
func (c comparer) equalAsCollection(n *Node, config, prior Value) bool {
	return n.equalWhenJoined(config, prior) || c.equalAsAbsentBlocks(n, config, prior)
}

func (n *Node) equalWhenJoined(config, prior Value) bool {
	// Deleting the list is a change, even if it joins to "".
	if len(n.Joined) == 0 || len(config.Items) == 0 || config.ContainsUnknown() {
		return false
	}
	return slices.ContainsFunc(n.Joined, func(joined Joined) bool {
		return equiv.Equal(joined.Form, n.joinElements(config, joined.Separator), n.joinElements(prior, joined.Separator))
	})
}

func (n *Node) joinElements(list Value, separator string) string {
	elements := make([]string, len(list.Items))
	for i, item := range list.Items {
		elements[i] = n.Elem.formatPrimitive(item, n.Elem.NullEquality)
	}
	return strings.Join(elements, separator)
}

func (c comparer) compareElements(n *Node, index int, config, prior Value) Tribool {
	step := newIndexStep(index)
	return c.compareChild(step, n.ElemAt(step), config, prior)
}

func (c comparer) compareOrdered(n *Node, config, prior Value) Tribool {
	priorElements := prior.Items
	if len(n.ServerManaged) > 0 && c.confidence.allowsServerValues() {
		priorElements = nil
		for _, j := range c.excludeServerManaged(n, config, prior) {
			priorElements = append(priorElements, prior.Items[j])
		}
	}
	switch {
	case len(config.Items) > len(priorElements) && len(n.ServerManaged) > 0 && config.ContainsUnknown():
		// An unknown element may turn out to be an excluded one.
		return Unknown
	case len(config.Items) != len(priorElements):
		return True
	}
	differs := False
	for i := 0; i < len(priorElements) && differs != True; i++ {
		differs = differs.Or(c.compareElements(n, i, config.Items[i], priorElements[i]))
	}
	return differs
}

// excludeServerManaged returns the indexes of a prior list, without the
// server-managed elements that the configuration does not have at that position.
func (c comparer) excludeServerManaged(n *Node, config, prior Value) (priorIndexes []int) {
	for j, element := range prior.Items {
		switch i := len(priorIndexes); {
		case !n.IsServerManagedItem(element):
			priorIndexes = append(priorIndexes, j)
		case i < len(config.Items) && c.compareElements(n, i, config.Items[i], element) == False:
			priorIndexes = append(priorIndexes, j)
		}
	}
	return priorIndexes
}

// IsServerManagedItem tests a map entry by its key, a primitive by its value, and an object by its key fields.
func (n *Node) IsServerManagedItem(item Value) bool {
	switch {
	case len(n.ServerManaged) == 0, item.WasConfigured:
		return false
	case n.Kind == Map:
		return n.IsServerManaged(item.Key)
	case n.Elem.IsPrimitive():
		return n.IsServerManaged(n.Elem.formatPrimitive(item, n.Elem.NullEquality))
	}
	keyValues := make([]string, len(n.Key))
	for i, fieldIndex := range n.Key {
		field := n.Elem.Fields[fieldIndex]
		keyValues[i] = field.formatPrimitive(item.At(fieldIndex), max(field.NullEquality, NullEqualsEmpty))
	}
	return len(keyValues) > 0 && n.IsServerManaged(strings.Join(keyValues, ","))
}

// comparisonKey identifies one comparison of two collections.
type comparisonKey struct {
	node          *Node
	config, prior *Value
	confidence    Confidence

	countsUnset, assumesConditions bool
}

func (c comparer) compareUnordered(n *Node, config, prior Value) Tribool {
	// A list keeps its duplicates, so a different length is a change.
	if n.Kind == List && len(n.ServerManaged) == 0 && len(config.Items) != len(prior.Items) {
		return True
	}
	compare := func() Tribool {
		m := c.newMatcher(n, config, prior)
		m.matchUnchanged()
		return m.compareUnmatched()
	}
	// Matching compares two elements several times. Without a cache, nested
	// collections would take time that is exponential in their depth.
	if !n.Elem.containsObjectCollection || len(config.Items) == 0 || len(prior.Items) == 0 {
		return compare()
	}
	view, key := c.change.View, comparisonKey{n, config.getItemsAddress(), prior.getItemsAddress(), c.confidence, c.countsUnset, c.assumesConditions}
	return memoize(view, &view.comparisons, key, compare)
}
