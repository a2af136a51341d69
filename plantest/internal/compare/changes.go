package compare

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// planChanges lists the innermost nodes that a plan changes.
type planChanges struct {
	known   []*generate.Node // to another known value
	unknown []*generate.Node // to an unknown value
	// zeroOnly change only between null and a zero value. The difference usually
	// disappears in a refresh, which a comparison cannot make.
	zeroOnly []*generate.Node
}

// listChanges returns the changes of o's in-place plan, as nodes of its version's tree.
func (c *comparer) listChanges(o generate.Outcome) planChanges {
	var changes planChanges
	changes.addChildren(c.getTree(o), o.Before, o.DecodeInPlacePlan())
	return changes
}

func (c *comparer) getTree(o generate.Outcome) *generate.Node {
	if o.Session == c.new {
		return c.newRoot
	}
	return c.root
}

func (p *planChanges) addChildren(parent *generate.Node, prior, planned cty.Value) {
	for _, n := range parent.Children {
		priorValues, plannedValues := n.CollectValues(prior), n.CollectValues(planned)
		switch {
		case slices.EqualFunc(priorValues, plannedValues, cty.Value.RawEquals):
		case n.IsBlock() && slices.ContainsFunc(plannedValues, func(v cty.Value) bool { return !v.IsKnown() }):
			p.unknown = append(p.unknown, n)
		case n.IsBlock() && len(n.CollectObjects(prior)) != len(n.CollectObjects(planned)):
			p.known = append(p.known, n)
		case n.IsBlock() && len(n.CollectObjects(prior)) > 0:
			p.addChildren(n, prior, planned)
		case slices.ContainsFunc(plannedValues, func(v cty.Value) bool { return !v.IsWhollyKnown() }):
			p.unknown = append(p.unknown, n)
		case equalIgnoringZero(priorValues, plannedValues, n.Parent.IsInSet()):
			p.zeroOnly = append(p.zeroOnly, n)
		default:
			p.known = append(p.known, n)
		}
	}
}

// equalIgnoringZero compares the values of one attribute in each enclosing block.
func equalIgnoringZero(a, b []cty.Value, unordered bool) bool {
	if !unordered {
		return slices.EqualFunc(a, b, generate.EqualIgnoringZero)
	}
	for _, value := range a {
		i := slices.IndexFunc(b, func(other cty.Value) bool { return generate.EqualIgnoringZero(value, other) })
		if i < 0 {
			return false
		}
		b = slices.Delete(b, i, i+1)
	}
	return len(b) == 0
}

// isRelated reports whether a and b, which may be in different trees, are the same node or one contains the other.
func (c *comparer) isRelated(a, b *generate.Node) bool {
	other := c.counterparts[b]
	return a.Contains(b) || b.Contains(a) || a.Contains(other) || other.Contains(a)
}

// forcesReplacement reports whether o is a replacement because of n, a node of the old tree.
func (c *comparer) forcesReplacement(o generate.Outcome, n *generate.Node) bool {
	return slices.ContainsFunc(o.ListReplacePaths(), func(path attrpath.Path) bool { return c.isRelated(c.root.Resolve(path), n) })
}

// explainReplacement returns the nodes that best explain the replacement in outcome.
func (c *comparer) explainReplacement(o observation, outcome generate.Outcome) []*generate.Node {
	if outcome.Action != terraform.Replace {
		return nil
	}
	var nodes []*generate.Node
	for _, path := range outcome.ListReplacePaths() {
		n := c.getTree(outcome).Resolve(path)
		if !o.isUnchanged && c.isRelated(n, o.target) {
			return []*generate.Node{n}
		}
		nodes = append(nodes, n)
	}
	if len(nodes) == 0 { // only the id forces it
		return []*generate.Node{o.target}
	}
	// A block that forces replacement stands for its fields.
	outermost := slices.DeleteFunc(slices.Clone(nodes), func(n *generate.Node) bool {
		return slices.ContainsFunc(nodes, func(other *generate.Node) bool { return other != n && other.Contains(n) })
	})
	// An unknown is often only the result of the replacement.
	unknown := c.listChanges(outcome).unknown
	known := slices.DeleteFunc(slices.Clone(outermost), func(n *generate.Node) bool { return slices.Contains(unknown, n) })
	if len(known) == 0 {
		return outermost[:1]
	}
	return known
}

// correctsPlaceholder reports whether the new version's plan in o only replaces the generated value
// of the read-only attribute n with one that it derives. A real state would have that value.
func (c *comparer) correctsPlaceholder(o observation, n *generate.Node) bool {
	oldNode := c.counterparts[n]
	if oldNode == nil || n.IsRoot() || isSettable(oldNode) {
		return false
	}
	wasGenerated := !slices.ContainsFunc(oldNode.CollectValues(o.prior.createPlan), cty.Value.IsKnown)
	return wasGenerated && slices.ContainsFunc(n.CollectValues(o.new.DecodeInPlacePlan()), terraform.IsKnownNonNull)
}

// describeAction completes "the old version ...".
func describeAction(action terraform.Action) string {
	switch action {
	case terraform.Update:
		return "updates in place"
	case terraform.Replace:
		return "replaces the resource"
	}
	return "plans no change"
}

// describeActions says what both versions do in o.
func describeActions(o observation) string {
	return "When " + o.description + ", the old version " + describeAction(o.old.Action) + ", and the new version " + describeAction(o.new.Action) + "."
}
