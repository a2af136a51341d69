package model

import (
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Change is the prior and the configured value at one path of a resource.
type Change struct {
	View *View
	// Parent is nil for a top-level attribute.
	Parent *Change
	// Step leads from Parent to this value.
	Step attrpath.Step
	Node *Node
	// Prior is the value in state. Config is the configured value, with its defaults.
	Prior, Config Value
	// MatchUnknown means that an unknown value decides whether Prior and Config are the same element.
	MatchUnknown bool

	// depth is 0 for a top-level attribute.
	depth int
	// priorIndex is the index of Prior in its collection, for a cached element.
	priorIndex int
	// fromWildcard marks an element that a * selected.
	fromWildcard bool
	// isTestedAlone marks an object that is tested for equality with an absent one. Its fields' conditions read it, and not the plan.
	isTestedAlone bool
	// usesPriorValue means that Config is a copy of Prior.
	usesPriorValue bool
	// conditionUnknown means that an unknown condition on an ancestor may still suppress a change here.
	conditionUnknown bool

	// The remaining fields are caches.
	hasResult bool
	result    Tribool
	resolved  *Change
	identity  *matcher
	children  []*Change // by field or list index
	elements  []*Change // as ListElements matches them
}

func (c *Change) newChild(step attrpath.Step, n *Node, prior, config Value) *Change {
	return &Change{
		View: c.View, Parent: c, Step: step, Node: n, Prior: prior, Config: config, MatchUnknown: c.MatchUnknown,
		depth: c.depth + 1, usesPriorValue: c.usesPriorValue, conditionUnknown: c.conditionUnknown,
	}
}

// with returns a copy of c, without its caches, that has the node n and the configured value config.
func (c *Change) with(n *Node, config Value) *Change {
	return &Change{
		View: c.View, Parent: c.Parent, Step: c.Step, Node: n, Prior: c.Prior, Config: config, MatchUnknown: c.MatchUnknown,
		depth: c.depth, fromWildcard: c.fromWildcard, usesPriorValue: c.usesPriorValue, conditionUnknown: c.conditionUnknown,
	}
}

// WithConfigValue returns c with the configured value config.
func (c *Change) WithConfigValue(config Value) *Change { return c.with(c.Node, config) }

// WithValues returns a change at the same path that compares prior with config under the finished node n.
func (c *Change) WithValues(n *Node, prior, config Value) *Change {
	change := c.with(n, config)
	change.Prior, change.usesPriorValue = prior, false
	return change
}

// WithNode returns c under n, an unfinished copy of its node that has more declarations.
func (c *Change) WithNode(n *Node) *Change {
	n = n.Clone()
	n.Finish()
	return c.with(n, c.Config)
}

// WithPriorValue returns c as if the configuration had exactly the prior value.
func (c *Change) WithPriorValue() *Change {
	change := c.with(c.Node, c.Prior)
	change.usesPriorValue = true
	return change
}

// Child takes one step, which must be valid for the node and must not be *. A list is read by index.
func (c *Change) Child(step attrpath.Step) *Change {
	switch step.Kind {
	case attrpath.Key:
		entry := c.newChild(step, c.Node.ElemAt(step), c.Prior.Entry(step.Name), c.Config.Entry(step.Name))
		if entry.Config.IsNull() && c.Node.IsServerManagedItem(entry.Prior.WithKey(step.Name)) {
			return entry.WithPriorValue()
		}
		return entry
	case attrpath.Attr:
		i := c.Node.FieldIndex(step.Name)
		return c.getChild(step, c.Node.Fields[i], i, len(c.Node.Fields))
	}
	return c.getChild(step, c.Node.ElemAt(step), step.Index, len(c.Config.Items))
}

func (c *Change) getChild(step attrpath.Step, n *Node, i, childCount int) *Change {
	// A primitive has no element matching that is worth caching.
	if n.IsPrimitive() || i >= childCount {
		return c.newChild(step, n, c.Prior.At(i), c.Config.At(i))
	}
	if c.children == nil {
		c.children = make([]*Change, childCount)
	}
	if c.children[i] == nil {
		c.children[i] = c.newChild(step, n, c.Prior.At(i), c.Config.At(i))
	}
	return c.children[i]
}

// Differs reports whether the configuration asks for a real change at c.
func (c *Change) Differs() Tribool {
	if c.hasResult {
		return c.result
	}
	differs, isAcyclic := c.View.evalAcyclic(c.compare)
	if c.conditionUnknown {
		differs = differs.And(Unknown)
	}
	c.result, c.hasResult = differs, isAcyclic
	return differs
}

func (c *Change) compare() Tribool {
	switch {
	case c.Node.WriteOnly:
		return False
	case c.usesPriorValue && !c.Prior.IsUnknown():
		return False
	case c.isComparedByNode():
		return c.newComparer().compare(c.Node, c.Config, c.Prior)
	case c.Config.IsUnknown():
		return Unknown
	case c.Step.Kind != attrpath.Attr:
		// An element or entry is added or removed, even if it is empty.
		return FromBool(c.Prior.IsNull() != c.Config.IsNull())
	}
	// No helper applies to a field of a block that is added or removed.
	return FromBool(!c.Node.EqualsNull(c.Config) || !c.Node.EqualsNull(c.Prior))
}

// isComparedByNode reports whether both sides have the value's container, so that the node's declarations apply.
func (c *Change) isComparedByNode() bool {
	switch {
	case c.Parent == nil, c.Prior.IsUnknown():
		return true
	case c.Node.IsMapEntry && c.hasPriorParent() && c.hasConfigParent():
		// The entry's own helpers decide whether its absence is a change.
		return true
	case c.Config.IsUnknown():
		return c.Parent.Prior.IsKnownNonNull()
	case c.Step.Kind != attrpath.Attr && c.Prior.IsNull() != c.Config.IsNull():
		return false
	}
	return c.Parent.Prior.IsKnownNonNull() && c.Parent.Config.IsKnownNonNull()
}

// hasPriorParent reports whether state has the resource or object around c.
func (c *Change) hasPriorParent() bool {
	switch {
	case c.Parent == nil:
		return !c.View.Creating
	case c.Node.IsMapEntry:
		// A null map only lacks the key.
		return c.Parent.hasPriorParent()
	}
	return !c.Parent.Prior.IsNull()
}

// hasConfigParent reports whether the configuration has the resource or object around c.
func (c *Change) hasConfigParent() bool {
	switch {
	case c.Parent == nil:
		return true
	case c.Node.IsMapEntry:
		// A null map only lacks the key.
		return c.Parent.hasConfigParent()
	case c.usesPriorValue:
		return !c.Parent.Prior.IsNull()
	}
	return !c.Parent.Config.IsNull()
}

// CanPlanPriorValue reports whether a plan can have the prior value for the
// configured one. It is stricter than Differs, because the value at this index
// may belong to another element.
func (c *Change) CanPlanPriorValue() bool {
	if !c.IsSatisfiedBy(c.Prior, SameElement) {
		return false
	}
	if !c.Node.needsIdentity {
		return true
	}
	confidence := c.GetConfidence()
	return confidence == SameElement || c.IsSatisfiedBy(c.Prior, confidence)
}

// IsSatisfiedBy reports whether prior has all that the configuration asks for at c,
// given the confidence that prior belongs to the same element.
func (c *Change) IsSatisfiedBy(prior Value, confidence Confidence) bool {
	return comparer{confidence: confidence, change: c}.compare(c.Node, c.Config, prior) == False
}

// IsInUnchangedValue reports whether c or an ancestor does not differ. An omitted Computed
// block, or a declaration on an ancestor, covers the values inside it.
func (c *Change) IsInUnchangedValue() bool {
	for change := c; change != nil; change = change.Parent {
		if change.Differs() == False {
			return true
		}
	}
	return false
}

// SetsUnsetValue reports whether c, which does not differ, has a configured value
// that is ignored only because state has none. A plan must record that value.
func (c *Change) SetsUnsetValue() bool {
	if !c.Node.needsIdentity {
		return false
	}
	return comparer{confidence: SameElement, change: c, countsUnset: true}.compare(c.Node, c.Config, c.Prior) != False
}

// PreservesKey reports whether the map c plans key as state has it, present or absent.
func (c *Change) PreservesKey(key string) bool {
	resolved, step := c.ResolveConditions(), newKeyStep(key)
	switch {
	case resolved.Node.ElemAt(step).IsMapEntry && resolved.Child(step).CanPlanPriorValue():
		return true
	case c.Config.FindKey(key) != noIndex, c.Prior.FindKey(key) == noIndex:
		// Only the removal of a server-managed key is suppressed.
		return false
	}
	return resolved.Node.IsServerManaged(key) && c.GetConfidence().allowsServerValues()
}
