package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Operation is the call that returned an API response.
type Operation int8

const (
	// ApplyWithPriorValue is Apply where computed fields could not be planned as
	// unknown. They keep their planned values until the next Read.
	ApplyWithPriorValue Operation = iota
	// Apply is Create or Update. The response is compared with the plan.
	Apply
	// Refresh is Read. The response is compared with the prior state.
	Refresh
	// Import is the first Read, whose prior state says nothing about the configuration.
	Import
)

func (o Operation) isApply() bool { return o <= Apply }

// PreservePlannedValue is [Change.PreservePriorValue] for a provider whose state
// must agree with its plan. c.Prior is the API response, and c.Config is the
// expected value: the plan, or the state before a Read.
//
// The result also omits what the API has added under a declaration:
// server-managed keys and elements, server defaults, and an empty value for null.
//
// Under a one-way match, only Read stores the API's longer value. A later
// configuration can then use either representation.
func (c *Change) PreservePlannedValue(operation Operation) Value {
	return planPreserver{comparer: c.newComparer(), operation: operation}.preserve(c.Node, c.Config, c.Prior)
}

// GetSourceIndexes returns, for each element of the response c.Prior, the index
// of the matching element of c.Config, or a negative number.
func (c *Change) GetSourceIndexes() []int {
	m, _, _ := c.newComparer().matchResponseToPlan(c.Node, c.Config, c.Prior)
	return m.configIndexByPrior
}

type planPreserver struct {
	comparer
	operation Operation
	// hasOtherCandidate means that an enclosing element of the response may belong to another expected one.
	hasOtherCandidate bool
}

func (p planPreserver) preserveChild(step attrpath.Step, n *Node, expected, remote Value) Value {
	p.comparer = p.descend(step, n, expected, remote)
	return p.preserve(n, expected, remote).WithKey(remote.Key)
}

func (p planPreserver) preserve(n *Node, expected, remote Value) Value {
	switch {
	case remote.IsUnknown():
		return remote
	case expected.IsUnknown(), n.Computed && expected.IsNull() && !p.operation.isApply():
		// State may have any value for an omitted Computed attribute.
		return p.omitUnconfigured(n, remote)
	case p.operation == ApplyWithPriorValue && n.Computed && !n.IsConfigurable() && !expected.ContainsUnknown():
		return expected
	}
	switch n = p.change.resolveForReading(n); {
	case p.ignoresRemote(n, expected, remote):
		return expected
	case n.IsPrimitive():
		return p.preservePrimitive(n, expected, remote)
	case n.Kind == Object:
		return p.preserveObject(n, expected, remote)
	case p.equalAsCollection(n, expected, remote) && !expected.ContainsUnknown():
		return expected
	}
	return p.preserveCollection(n, expected, remote)
}

// omitUnconfigured returns remote without the items of each collection that stores only configured
// ones. In state, a later plan would take them for configured ones and remove them.
func (c comparer) omitUnconfigured(n *Node, remote Value) Value {
	if !n.needsIdentity || len(remote.Items) == 0 {
		return remote
	}
	n = c.change.resolveForReading(n)
	items := make([]Value, 0, len(remote.Items))
	for i, item := range remote.Items {
		if n.StoresOnlyConfigured && n.IsServerManagedItem(item) {
			continue
		}
		step, child := n.StepAt(i, item), n.ChildAt(i)
		if n.IsCollection() {
			child = n.ElemAt(step)
		}
		items = append(items, c.descend(step, child, item, item).omitUnconfigured(child, item))
	}
	remote.Items = items
	return remote
}

// canStore reports whether state may have expected for n. A null needs an attribute that can be omitted.
func (n *Node) canStore(expected Value) bool {
	return expected.IsKnownNonNull() || n.Name != "" && !n.Required && !n.Block
}

// ignoresRemote reports whether the response has no information about a value whose changes are ignored.
func (p planPreserver) ignoresRemote(n *Node, expected, remote Value) bool {
	switch {
	case !n.Ignored && !n.IgnoredWhileUnset, expected.ContainsUnknown():
		return false
	case p.confidence < SameElement:
		// The expected value may be another element's.
		return !p.hasOtherCandidate && n.isRecordedOnlyInState(remote)
	case n.IsEmpty(remote):
		// The API does not return the value.
		return true
	case p.operation.isApply():
		return n.Ignored
	}
	// A value in state for an omitted argument would plan its removal.
	return n.Ignored && p.operation == Refresh && n.IsOmitted(expected)
}

func (p planPreserver) preservePrimitive(n *Node, expected, remote Value) Value {
	p.confidence = SameElement
	if !p.operation.isApply() {
		// This disables one-way matches.
		p.confidence = DifferentElement
	}
	if n.canStore(expected) && p.comparePrimitives(n, expected, remote) == False {
		return expected
	}
	return remote
}

func (p planPreserver) preserveObject(n *Node, expected, remote Value) Value {
	switch {
	case expected.IsNull() != remote.IsNull() && p.equalAsAbsentObjects(n, expected, remote):
		return expected
	case remote.IsNull():
		return remote
	case expected.IsNull():
		// Nothing is known about the configuration of a new object.
		p.operation = Import
	}
	fields := make([]Value, len(n.Fields))
	for i, field := range n.Fields {
		if p.operation == ApplyWithPriorValue && field.isComputedWithoutDefault() && !expected.At(i).ContainsUnknown() {
			// The plan does not say whether the configuration omits an Optional field, so the server may have changed it.
			fields[i] = expected.At(i)
			continue
		}
		fields[i] = p.preserveChild(field.Step(), field, expected.At(i), remote.Items[i])
	}
	return NewComposite(fields)
}

func (p planPreserver) preserveCollection(n *Node, expected, remote Value) Value {
	var items []Value
	if n.Kind == Map {
		items = p.preserveEntries(n, expected, remote)
	} else {
		items = p.preserveElements(n, expected, remote)
	}
	// The provider's code cannot tell whether a collection of only server-managed items is to be null or empty.
	mayBeFiltered := len(n.ServerManaged) > 0 && !n.HasDistinctNull
	isNullEqual := !n.distinguishesNull() || len(remote.Items) > 0 || mayBeFiltered
	switch {
	case len(items) > 0:
		return NewComposite(items)
	case len(expected.Items) == 0 && isNullEqual && n.canStore(expected):
		return expected
	case remote.IsNull():
		return remote
	}
	return NewComposite(items)
}

func (p planPreserver) preserveEntries(n *Node, expected, remote Value) []Value {
	entries := make([]Value, 0, len(remote.Items))
	forEachKey(expected, remote, func(key string, expectedIndex, remoteIndex int) bool {
		step := newKeyStep(key)
		elem, expectedEntry, remoteEntry := n.ElemAt(step), expected.At(expectedIndex), remote.At(remoteIndex)
		switch {
		case remoteIndex == noIndex && expectedEntry.IsNull() && !n.distinguishesNull():
			// Few APIs can store a null value.
			entries = append(entries, expectedEntry)
		case expectedIndex == noIndex && n.IsServerManaged(key):
		case elem.IsMapEntry && min(expectedIndex, remoteIndex) == noIndex:
			if entry := p.preserveOneSidedEntry(step, elem, expectedEntry, remoteEntry); !entry.IsNull() {
				entries = append(entries, entry.WithKey(key))
			}
		case remoteIndex != noIndex:
			entries = append(entries, p.preserveChild(step, elem, expectedEntry, remoteEntry))
		}
		return true
	})
	return entries
}

// preserveOneSidedEntry is for a key that has its own declarations, and that only one side has.
func (p planPreserver) preserveOneSidedEntry(step attrpath.Step, n *Node, expected, remote Value) Value {
	p.comparer = p.descend(step, n, expected, remote)
	switch n = p.change.resolveForReading(n); {
	case p.ignoresRemote(n, expected, remote):
		return expected
	case n.PreservesOmitted && expected.IsNull():
		return expected
	case n.HasServerDefault() && p.comparePrimitives(n, expected, remote) == False:
		return expected
	}
	return remote
}

func (p planPreserver) preserveElements(n *Node, expected, remote Value) []Value {
	m, certainMatches, onlyCandidates := p.matchResponseToPlan(n, expected, remote)
	elements := make([]Value, 0, len(remote.Items))
	appendRemote := func(remoteIndex int) {
		child, expectedIndex, step := p, m.configIndexByPrior[remoteIndex], newIndexStep(len(elements))
		if expectedIndex >= 0 && certainMatches[expectedIndex] < 0 && !p.operation.isApply() {
			// The element has drifted, or is another one.
			child.confidence = SameIndex
			child.hasOtherCandidate = p.hasOtherCandidate || onlyCandidates[expectedIndex] != remoteIndex
		}
		elements = append(elements, child.preserveChild(step, n.ElemAt(step), expected.At(expectedIndex), remote.Items[remoteIndex]))
	}
	isUnordered, isAllMatched := n.Kind == Set || n.Unordered, !slices.Contains(certainMatches, noIndex)
	for expectedIndex, remoteIndex := range m.priorIndexByConfig {
		switch {
		case remoteIndex >= 0 && isUnordered:
			appendRemote(remoteIndex)
		case remoteIndex == duplicate && isAllMatched && !expected.Items[expectedIndex].ContainsUnknown():
			// The API has merged two representations of one element.
			elements = append(elements, expected.Items[expectedIndex])
		}
	}
	for remoteIndex, expectedIndex := range m.configIndexByPrior {
		switch {
		case expectedIndex >= 0 && !isUnordered:
			appendRemote(remoteIndex)
		case expectedIndex == noIndex && !n.IsServerManagedItem(remote.Items[remoteIndex]):
			appendRemote(remoteIndex)
		}
	}
	return elements
}

// matchResponseToPlan also returns the matches that are certain, and the result of matchDrifted.
func (c comparer) matchResponseToPlan(n *Node, expected, remote Value) (m *matcher, certainMatches, onlyCandidates []int) {
	c.confidence = SameElement
	m = c.newMatcher(n, n.NullifyComputedUnknowns(expected), remote)
	m.matchIdentical()
	certainMatches = slices.Clone(m.priorIndexByConfig)
	return m, certainMatches, m.matchDrifted()
}

// NullifyComputedUnknowns returns a planned value with null for each unknown computed field inside it.
func (n *Node) NullifyComputedUnknowns(planned Value) Value {
	if !planned.IsKnownNonNull() || !planned.ContainsUnknown() {
		return planned
	}
	planned.Items = slices.Clone(planned.Items)
	for i, item := range planned.Items {
		if child := n.ChildAt(i); child.Computed && item.IsUnknown() {
			planned.Items[i] = Value{}
		} else {
			planned.Items[i] = child.NullifyComputedUnknowns(item)
		}
	}
	return planned
}
