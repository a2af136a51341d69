package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// PreservePriorValue returns the value to store after an API response. c.Prior is
// that response, and c.Config is the planned value, or the state before a Read.
//
// Where the two are semantically equal, the result has the representation and
// order of c.Config, element by element. Every other difference stays, so drift shows.
func (c *Change) PreservePriorValue() Value {
	return merger{comparer: c.newComparer()}.merge(c.Node, c.Config, c.Prior)
}

type merger struct {
	comparer
	// hasOtherCandidate means that an enclosing element of the response may belong to another prior one.
	hasOtherCandidate bool
}

// isRecordedOnlyInState reports whether the prior value of n must survive drift in its element. Without
// it the next edit would be ignored. It is never planned in place of a configured value that differs.
func (n *Node) isRecordedOnlyInState(remote Value) bool {
	return n.IgnoredWhileUnset && !n.Ignored && n.IsEmpty(remote)
}

func (m merger) mergeChild(step attrpath.Step, n *Node, prior, remote Value) Value {
	m.comparer = m.descend(step, n, prior, remote)
	return m.merge(n, prior, remote).WithKey(remote.Key)
}

func (m merger) merge(n *Node, prior, remote Value) Value {
	if !n.isDeclared || !prior.IsKnownNonNull() || remote.IsUnknown() {
		return remote
	}
	n = m.change.resolveForReading(n)
	switch {
	case n.IgnoredWhileUnset && m.confidence == SameElement && n.IsEmpty(remote):
		// The API never returns this value, and losing it would ignore the next edit.
		return prior
	case !m.hasOtherCandidate && n.isRecordedOnlyInState(remote):
		return prior
	case n.IsPrimitive():
		// An empty prior value may only mean that nothing was known, as after an import.
		if prior.Primitive != "" && n.equalPrimitives(prior, remote) {
			return prior
		}
		return remote
	case remote.IsNull():
		return remote
	case n.IsListOrSet():
		return m.mergeElements(n, prior, remote)
	}
	merged := make([]Value, len(remote.Items))
	for i, item := range remote.Items {
		if n.Kind == Object {
			merged[i] = m.mergeChild(n.Fields[i].Step(), n.Fields[i], prior.Items[i], item)
		} else {
			step := newKeyStep(item.Key)
			merged[i] = m.mergeChild(step, n.ElemAt(step), prior.Entry(item.Key), item)
		}
	}
	return NewComposite(merged)
}

func (m merger) mergeElements(n *Node, prior, remote Value) Value {
	if n.equalWhenJoined(prior, remote) {
		return prior
	}
	matches, identity, onlyCandidates := m.matchResponse(n, prior, remote)
	order := make([]int, len(remote.Items))
	for j := range order {
		order[j] = j
	}
	// An unordered list keeps its prior order, and new elements go last.
	if n.Unordered {
		order = slices.DeleteFunc(slices.Clone(matches.priorIndexByConfig), func(j int) bool { return j < 0 })
		order = append(order, findNoIndex(matches.configIndexByPrior)...)
	}
	merged := make([]Value, len(order))
	for index, j := range order {
		i := matches.configIndexByPrior[j]
		if i < 0 {
			merged[index] = remote.Items[j]
			continue
		}
		element, step := m, newIndexStep(index)
		if identity[i] != j {
			element.confidence = SameIndex
			element.hasOtherCandidate = m.hasOtherCandidate || onlyCandidates[i] != j
		}
		merged[index] = element.mergeChild(step, n.ElemAt(step), prior.Items[i], remote.Items[j])
	}
	return NewComposite(merged)
}

// matchResponse matches the elements of a response with the prior ones. A drifted
// element takes the position of a missing one, which is harmless because only equal
// values are preserved there. identity has the matches that are known to be the same
// element, and onlyCandidates is the result of matchDrifted.
func (m merger) matchResponse(n *Node, prior, remote Value) (matches *matcher, identity, onlyCandidates []int) {
	matches = m.newMatcher(n, prior, remote)
	isIndexed := n.Kind == List && !n.Unordered && len(prior.Items) == len(remote.Items)
	if isIndexed && !n.needsIdentity {
		matches.matchRemainingInOrder()
		return matches, matches.priorIndexByConfig, matches.priorIndexByConfig
	}
	// The response lacks the values that the API never returns, so it is the unset side.
	matches.matchIdentical()
	identity = slices.Clone(matches.priorIndexByConfig)
	onlyCandidates = matches.matchDrifted()
	if isIndexed && n.Key == nil {
		matches = m.newMatcher(n, prior, remote)
		matches.matchRemainingInOrder()
	}
	return matches, identity, onlyCandidates
}
