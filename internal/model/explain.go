package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
)

// Declaration is one helper on a node.
type Declaration struct {
	Source decision.Source
	// Apply makes the helper's declaration again, on a copy of the node.
	Apply func(*Node)
}

// Explain reports what each helper at or inside c does to a difference between
// c.Prior and c.Config. It compares them again with and without each helper, so
// call it only if decisions are recorded.
//
// effect is decision.Suppressed for a plan, where a helper that leaves a difference
// also reports the reason. It is decision.Preserved for an API response.
func (c *Change) Explain(effect string, report func(decision.Record)) {
	e := explainer{effect: effect, report: report, nodes: make(map[redeclaration]*Node)}
	e.explain(c, false)
}

type explainer struct {
	effect string
	report func(decision.Record)
	nodes  map[redeclaration]*Node
}

// redeclaration identifies a node that has only one of its own declarations, or none, or all.
type redeclaration struct {
	node  *Node
	index int
}

const (
	noDeclarations  = -1
	allDeclarations = -2
)

func (e explainer) explain(c *Change, isParentEqual bool) {
	if !c.hasPriorParent() || Identical(c.Prior, c.Config) || !c.Node.Contains(func(n *Node) bool { return len(n.Declarations) > 0 }) {
		return
	}
	isEqual := isParentEqual || e.isEqual(c)
	if len(c.Node.Declarations) > 0 && !e.isEqualUnder(c, noDeclarations) {
		e.explainDeclarations(c, isEqual)
	}
	if !c.Prior.IsKnownNonNull() || !c.Config.IsKnownNonNull() {
		return
	}
	resolved := c.ResolveConditions()
	for _, field := range c.Node.Fields {
		e.explain(resolved.Child(field.Step()), isEqual)
	}
	if c.Node.IsCollection() {
		for _, element := range c.ListElements(nil) {
			e.explain(element, isEqual)
		}
	}
}

func (e explainer) isEqual(c *Change) bool {
	if e.effect == decision.Preserved {
		return c.Differs() == False
	}
	return c.CanPlanPriorValue()
}

func (e explainer) explainDeclarations(c *Change, isEqual bool) {
	if isEqual {
		// Otherwise the helper of an ancestor is the cause.
		if e.isEqualUnder(c, allDeclarations) {
			e.reportCauses(c, c, func(index int) bool { return e.isEqualUnder(c, index) })
		}
		return
	}
	e.explainItems(c)
	if e.effect == decision.Preserved {
		return
	}
	for index, declaration := range c.Node.Declarations {
		e.report(declaration.Source.NewRecord(c.RedactedPath().String(), findReason(c.with(e.redeclare(c.Node, index), c.Config))))
	}
}

// explainItems reports the single entries and elements that the helpers of a changed map or list make equal.
func (e explainer) explainItems(c *Change) {
	if c.Node.Kind != Map && !c.Node.isMatchedByIndex() {
		return
	}
	if c.Config.IsUnknown() || !c.Node.Elem.IsPrimitive() {
		return
	}
	for _, item := range c.ListElements(nil) {
		isEqualUnder := func(index int) bool {
			return c.with(e.redeclare(c.Node, index), c.Config).ResolveConditions().Child(item.Step).Differs() == False
		}
		if item.Differs() == False && !isEqualUnder(noDeclarations) && isEqualUnder(allDeclarations) {
			e.reportCauses(c, item, isEqualUnder)
		}
	}
}

// reportCauses reports, for the path of equal, the declarations of owner that suffice
// alone. If none does, they work only together, and all are reported.
func (e explainer) reportCauses(owner, equal *Change, suffices func(index int) bool) {
	var causes []Declaration
	for index, declaration := range owner.Node.Declarations {
		if suffices(index) {
			causes = append(causes, declaration)
		}
	}
	if causes == nil {
		causes = owner.Node.Declarations
	}
	effect := e.effect
	if effect == decision.Suppressed && equal.View.IsRecorded != nil && equal.View.IsRecorded(equal) {
		effect = decision.Recorded
	}
	for _, cause := range causes {
		e.report(cause.Source.NewRecord(equal.RedactedPath().String(), effect))
	}
}

func (e explainer) isEqualUnder(c *Change, index int) bool {
	return c.newComparer().compare(e.redeclare(c.Node, index), c.Config, c.Prior) == False
}

// redeclare returns n with the declarations of the nodes inside it, and with its own declaration at index.
func (e explainer) redeclare(n *Node, index int) *Node {
	key := redeclaration{n, index}
	if e.nodes[key] != nil {
		return e.nodes[key]
	}
	clone := n.Clone()
	switch {
	case index == noDeclarations:
		clone.Declarations = nil
	case index >= 0:
		clone.Declarations = clone.Declarations[index : index+1]
	}
	clone.reapplyDeclarations()
	clone.finish(true)
	e.nodes[key] = clone
	return clone
}

func (n *Node) reapplyDeclarations() {
	if n.HasDeclaredNullEquality {
		n.NullEquality = NullIsDistinct
	}
	// A rule can declare the key, so it is not among the declarations.
	n.Equality, n.elementOverrides = Equality{Key: n.Key}, nil
	for _, child := range n.Children() {
		child.reapplyDeclarations()
	}
	for _, declaration := range n.Declarations {
		declaration.Apply(n)
	}
}

// findReason returns why the declarations of c.Node do not suppress the change c.
func findReason(c *Change) string {
	variant, sawUnknown := c.resolveVariant(c.Node, True)
	switch {
	case len(c.Node.When) > 0 && sawUnknown:
		return decision.ConditionUnknown
	case len(c.Node.When) > 0 && variant == c.Node:
		return decision.ConditionFalse
	case c.IsSatisfiedBy(c.Prior, SameElement):
		// The values are equal only if they belong to the same element.
		return decision.ElementUnmatched
	case c.Config.ContainsUnknown():
		return decision.ValueUnknown
	case variant.containsInvalidString(c.Config), variant.containsInvalidString(c.Prior):
		return decision.ValueInvalid
	case variant.Unordered:
		return decision.ElementUnmatched
	}
	return decision.ValueDiffers
}

// containsInvalidString reports whether a form returns an error for a non-empty primitive in v.
func (n *Node) containsInvalidString(v Value) bool {
	for i, item := range v.Items {
		child := n.ChildAt(i)
		if n.Kind == Map {
			child = n.ElemAt(newKeyStep(item.Key))
		}
		if child.containsInvalidString(item) {
			return true
		}
	}
	return v.Primitive != "" && slices.ContainsFunc(n.Forms, func(form Form) bool {
		_, err := form.Normalize(v.Primitive)
		return err != nil
	})
}
