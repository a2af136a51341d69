package sdkv2

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

// Changes returns the elements that are added and removed. getListKey identifies an element of a list.
func (m Members) Changes(getListKey func(any) uint64) (added, removed []any) {
	getKey := getListKey
	if m.hash != nil {
		getKey = func(element any) uint64 { return uint64(m.hash(element)) }
	}
	plannedIndexes, addedIndexes := multiset.Pair(m.Before, m.planned, getKey)
	for i, j := range plannedIndexes {
		if j == multiset.None {
			removed = append(removed, m.Before[i])
		}
	}
	if m.declared != nil && len(removed) > 0 {
		addedIndexes, removed = m.excludeEquivalent(addedIndexes, removed)
	}
	// Sending an element again is safer than sending the wrong one.
	for _, group := range m.ambiguousGroups {
		if slices.ContainsFunc(group, func(j int) bool { return slices.Contains(addedIndexes, j) }) {
			addedIndexes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(addedIndexes, group))))
		}
	}
	for _, j := range addedIndexes {
		added = append(added, m.After[j])
	}
	return added, removed
}

// excludeEquivalent leaves out the elements that are semantically equal, and the server-managed ones.
func (m Members) excludeEquivalent(addedIndexes []int, removed []any) (reallyAdded []int, reallyRemoved []any) {
	added := make([]model.Value, len(addedIndexes))
	for i, j := range addedIndexes {
		if m.plannedValues != nil {
			added[i] = m.plannedValues[j]
		} else {
			added[i] = fromSDK(m.declared.Elem, m.planned[j])
		}
	}
	matches, removedIndexes := m.newView().NewChange(m.declared, fromSDK(m.declared, removed), model.NewComposite(added)).MatchUnchanged()
	for i, j := range matches {
		if j == multiset.None {
			reallyAdded = append(reallyAdded, addedIndexes[i])
		}
	}
	for _, j := range removedIndexes {
		reallyRemoved = append(reallyRemoved, removed[j])
	}
	return reallyAdded, reallyRemoved
}
