package model

import (
	"iter"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Walk returns the changes that target selects. If its path leads through an
// element that contains within, the * at that step selects only that element.
func (v *View) Walk(target Target, source ValueSource, within *Change) iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		if start := v.findWalkStart(target, source, within); start != nil {
			walker{target, source, yield}.walk(start)
		}
	}
}

// findWalkStart returns nil if the walk can yield nothing.
func (v *View) findWalkStart(target Target, source ValueSource, within *Change) *Change {
	element, top := within.FindSharedElement(target), target.Chain[0]
	switch {
	case element != nil && source == FromPrior:
		return element.WithPriorValue()
	case element != nil && source == FromPlan && element.IsRemoved():
		return element.WithPriorValue()
	case element != nil:
		return element
	case source != FromChanges:
		return v.Attribute(top, source)
	case v.mayChange(top):
		return v.Attribute(top, FromPlan)
	}
	return nil
}

func (v *View) mayChange(n *Node) bool {
	// A rule may have planned a value since IsUnchanged was computed.
	if changes := v.changes[n]; changes != nil && changes[FromPlan] != nil {
		return !changes[FromPlan].usesPriorValue || v.State == nil
	}
	return v.IsUnchanged == nil || !v.IsUnchanged(n)
}

// GetChange returns the change that target selects. Its path must have no *.
func (v *View) GetChange(target Target, source ValueSource) *Change {
	for change := range v.Walk(target, source, nil) {
		return change
	}
	return nil
}

// FindSharedElement returns the innermost element around c that a * of target leads through, or nil.
func (c *Change) FindSharedElement(target Target) *Change {
	for ; c != nil; c = c.Parent {
		if c.depth < len(target.Path) && c.isSelectedBy(target.Path[c.depth].Kind) && c.matchesPrefixOf(target.Path) {
			return c
		}
	}
	return nil
}

func (c *Change) isSelectedBy(kind attrpath.Kind) bool {
	// A helper's condition is about the helper's own element, however the comparison reached it.
	if c.View.isInCondition() {
		return kind == attrpath.Every || kind == attrpath.Index || c.isTestedAlone
	}
	return kind == attrpath.Every && c.fromWildcard
}

// matchesPrefixOf reports whether a prefix of path selects c.
func (c *Change) matchesPrefixOf(path attrpath.Path) bool {
	for ; c != nil; c = c.Parent {
		step := path[c.depth]
		isWildcardMatch := step.Kind == attrpath.Every && c.Step.Kind != attrpath.Attr
		if step != c.Step && !isWildcardMatch {
			return false
		}
	}
	return true
}

type walker struct {
	Target
	source ValueSource
	yield  func(*Change) bool
}

// walk follows the rest of the path from c, and reports whether to continue.
func (w walker) walk(c *Change) bool {
	c = w.markUnknownSuppression(c)
	if c.depth+1 == len(w.Path) {
		return w.yield(c)
	}
	if w.source != FromConfig {
		c = w.applyParentResult(c)
	}
	step := w.Path[c.depth+1]
	if step.Kind == attrpath.Every {
		return w.walkElements(c)
	}
	return w.walk(c.Child(step))
}

// markUnknownSuppression marks a list or map that has a custom suppressor and contains an
// unknown value. Once that value is known, the suppressor may suppress any change inside.
func (w walker) markUnknownSuppression(c *Change) *Change {
	switch n := c.Node; {
	case w.source != FromChanges, c.conditionUnknown:
		return c
	case n.Kind != List && n.Kind != Map:
		return c
	case !n.HasCustomSuppressor && !n.Elem.HasCustomSuppressor:
		return c
	case !c.Config.ContainsUnknown():
		return c
	}
	c = c.with(c.Node, c.Config)
	c.conditionUnknown = true
	return c
}

// applyParentResult applies what is decided for c as a whole to the values inside it.
func (w walker) applyParentResult(c *Change) *Change {
	if c.usesPriorValue || c.Step.Kind != attrpath.Attr {
		return c
	}
	isComputed := c.Node.isUnconfiguredComputed(c.Config, c.Prior) && c.hasConfigParent()
	switch {
	case isComputed && !c.hasPriorParent():
		return c.with(c.Node, UnknownValue)
	case isComputed, w.isUnchangedAsCollection(c):
		return c.WithPriorValue()
	}
	c = c.ResolveConditions()
	isInsideBlock := c.depth+2 < len(w.Path)
	if w.source == FromChanges && isInsideBlock && c.Node.AbsentBlockHasDefaults && c.hasPriorParent() && c.hasConfigParent() {
		return c.withDefaultBlock()
	}
	return c
}

// isUnchangedAsCollection reports whether c is unchanged although the next step could find a change.
func (w walker) isUnchangedAsCollection(c *Change) bool {
	n := c.Node
	needsComparison := n.ComparesAtomically()
	// ListElements already handles order and server-managed elements.
	if w.Path[c.depth+1].Kind == attrpath.Every {
		needsComparison = n.IgnoresChanges() || len(n.Joined)+len(n.AbsentBlockTests)+len(n.When) > 0
	}
	switch {
	case !needsComparison, !c.hasPriorParent():
		return false
	case w.source != FromChanges && w.Node().WriteOnly:
		// Only the configuration has a write-only value.
		return false
	}
	return c.Differs() == False
}

func (w walker) walkElements(c *Change) bool {
	var rulePaths []attrpath.Path
	for _, path := range w.RulePaths {
		if len(path) > c.depth+1 && c.matchesPrefixOf(path) {
			rulePaths = append(rulePaths, path[c.depth+2:])
		}
	}
	for _, element := range c.ListElements(rulePaths) {
		if !w.skips(element) && !w.walk(element) {
			return false
		}
	}
	return true
}

func (w walker) skips(element *Change) bool {
	isObject := element.Node.Kind == Object
	switch {
	case w.source == FromChanges:
		return isObject && !element.MatchUnknown && element.Differs() == False
	case isObject:
		// A null object has no fields to read.
		return element.Config.IsNull()
	}
	return element.IsRemoved()
}
