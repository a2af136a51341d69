package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Minimize removes optional arguments from both configs, and gives the remaining
// strings their first sample, for as long as both stay valid and reproduces is
// true. It leaves target and its enclosing blocks alone. before may be null.
func (g *Generator) Minimize(before, after cty.Value, target *Node, reproduces func(before, after cty.Value) bool) (minBefore, minAfter cty.Value) {
	trySet := func(value cty.Value, nodes ...*Node) bool {
		newBefore, newAfter := before, after
		for _, n := range nodes {
			newAfter = n.Set(newAfter, value)
			if !before.IsNull() {
				newBefore = n.Set(newBefore, value)
			}
		}
		if !reproduces(newBefore, newAfter) || !IsValid(g.PlanCreate(newAfter)) {
			return false
		}
		// A state can contain any value, even where no valid one is known.
		if !before.IsNull() && target.HasValidValue() && !IsValid(g.PlanCreate(newBefore)) {
			return false
		}
		before, after = newBefore, newAfter
		return true
	}
	isEditable := func(n *Node) bool {
		return !n.Contains(target) && slices.Contains(g.Root.ListConfigured(before, after), n)
	}

	for changed := true; changed; {
		changed = false
		for _, n := range g.Root.ListConfigured(before, after) {
			if !n.Optional || !isEditable(n) {
				continue
			}
			// Two arguments may require each other.
			group := []*Node{n}
			for _, d := range g.PlanCreate(n.Set(after, Null)).Errors {
				if d.Node.Optional && isEditable(d.Node) {
					group = append(group, d.Node)
				}
			}
			changed = trySet(Null, group...) || changed
		}
	}

	for _, n := range g.Root.ListConfigured(after) {
		value := n.Get(after)
		switch {
		case !n.IsPrimitive(), !n.HasStrings(), !isEditable(n):
		case value.IsNull(), value.IsMarked(), value.RawEquals(n.ListValues()[0]):
		case before.IsNull(), value.RawEquals(n.Get(before)):
			trySet(n.ListValues()[0], n)
		}
	}
	return before, after
}
