package model

import (
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// ListElements returns the change of each element of a collection: the configured
// elements in their order, and then the removed ones.
//
// rulePaths contains the paths, relative to an element, that the caller will
// compare. They decide the matching of edited objects that have no key.
func (c *Change) ListElements(rulePaths []attrpath.Path) []*Change {
	c = c.ResolveConditions()
	switch {
	case c.Config.IsUnknown():
		return c.listUnknownElements()
	case c.Node.Kind == Map:
		return c.listEntries()
	case c.usesPriorValue, c.Prior.IsUnknown(), c.Node.isMatchedByIndex():
		return c.listElementsByIndex()
	}
	return c.listMatchedElements(rulePaths)
}

func (n *Node) isMatchedByIndex() bool {
	// A custom suppressor on a list of blocks may ignore their order.
	if n.HasCustomSuppressor && n.IsObjectCollection() {
		return false
	}
	return n.Kind == List && n.Key == nil && !n.Unordered
}

func (c *Change) listMatchedElements(rulePaths []attrpath.Path) []*Change {
	identity := c.getIdentity()
	m, isUnknown := identity, false
	if configIndexes, priorIndexes := identity.findUnmatchedIndexes(); len(configIndexes) > 0 && len(priorIndexes) > 0 {
		m = identity.clone()
		isUnknown = m.matchEdited(rulePaths)
	}
	elements := make([]*Change, 0, len(m.config))
	for i, j := range m.priorIndexByConfig {
		if j == duplicate {
			continue
		}
		element := c.getElement(i, j)
		if isUnknown && identity.priorIndexByConfig[i] == noIndex && !m.hasKnownKey(i) {
			element.MatchUnknown = true
		}
		elements = append(elements, element)
	}
	for _, j := range m.findRemovedIndexes() {
		element := c.getElement(noIndex, j)
		element.MatchUnknown = element.MatchUnknown || isUnknown
		elements = append(elements, element)
	}
	return elements
}

// getElement returns the change from the prior element j to the configured element i. Either may be noIndex.
func (c *Change) getElement(i, j int) *Change {
	if i == noIndex {
		return c.newElement(newIndexStep(j), c.Prior.At(j), Value{})
	}
	if c.elements == nil {
		c.elements = make([]*Change, len(c.Config.Items))
	}
	if c.elements[i] == nil || c.elements[i].priorIndex != j {
		c.elements[i] = c.newElement(newIndexStep(i), c.Prior.At(j), c.Config.Items[i])
		c.elements[i].priorIndex = j
	}
	return c.elements[i]
}

func (c *Change) newElement(step attrpath.Step, prior, config Value) *Change {
	element := c.newChild(step, c.Node.ElemAt(step), prior, config)
	element.fromWildcard = true
	return element
}

// listUnknownElements returns an unknown element for each prior one, and at least one.
func (c *Change) listUnknownElements() []*Change {
	elements := make([]*Change, max(len(c.Prior.Items), 1))
	for j := range elements {
		elements[j] = c.newElement(attrpath.Step{Kind: attrpath.Every}, c.Prior.At(j), UnknownValue)
	}
	return elements
}

func (c *Change) listEntries() []*Change {
	if c.elements != nil {
		return c.elements
	}
	forEachKey(c.Config, c.Prior, func(key string, i, j int) bool {
		entry := c.newElement(newKeyStep(key), c.Prior.At(j), c.Config.At(i))
		isOnOneSide := i == noIndex || j == noIndex
		isSuppressed := isOnOneSide && entry.Node.IsMapEntry && entry.Differs() == False
		switch {
		case isSuppressed && j == noIndex:
			// The addition is suppressed, so the plan lacks the key.
			return true
		case isSuppressed:
			entry = entry.WithPriorValue()
		case i == noIndex && c.Node.IsServerManagedItem(entry.Prior):
			entry = entry.WithPriorValue()
		}
		c.elements = append(c.elements, entry)
		return true
	})
	return c.elements
}

func (c *Change) listElementsByIndex() []*Change {
	priorIndexes := c.newComparer().excludeServerManaged(c.Node, c.Config, c.Prior)
	elements := make([]*Change, max(len(c.Config.Items), len(priorIndexes)))
	for position := range elements {
		i, j := noIndex, noIndex
		if position < len(c.Config.Items) {
			i = position
		}
		if position < len(priorIndexes) {
			j = priorIndexes[position]
		}
		elements[position] = c.getElement(i, j)
	}
	return elements
}
