package compare

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkValueLost finds the stored values that the new version's upgrade drops, although it still has their attribute.
func (c *comparer) checkValueLost(o observation) (differences []difference) {
	if !o.isUnchanged {
		return nil
	}
	for _, n := range c.findLostNodes(o.prior) {
		detail := "The old version's state has a value here. After the upgrade by the new version, all or part of it is missing."
		if n.IsRoot() {
			detail = "The new version upgrades the state to nothing, so Terraform forgets the resource."
		}
		differences = append(differences, difference{kind: ValueLost, node: n, cause: c.describeUpgrade(), detail: detail})
	}
	return differences
}

// findLostNodes returns the outermost nodes whose values the new version drops from p.
func (c *comparer) findLostNodes(p *priorState) []*generate.Node {
	if !p.oldUpgrade.OK || !p.newUpgrade.OK {
		return nil
	}
	oldState, newState := p.oldUpgrade.Prior.Value, p.newUpgrade.Prior.Value
	if newState.IsNull() && !oldState.IsNull() {
		return []*generate.Node{c.root}
	}
	return c.findLostChildren(c.root, oldState, newState)
}

func (c *comparer) findLostChildren(parent *generate.Node, oldState, newState cty.Value) (lost []*generate.Node) {
	for _, n := range parent.Children {
		counterpart := c.counterparts[n]
		if counterpart == nil {
			continue
		}
		oldCount, newCount := countPrimitives(n.CollectValues(oldState)), countPrimitives(counterpart.CollectValues(newState))
		switch {
		case oldCount == 0:
		case n.IsBlock() && counterpart.IsBlock():
			inner := c.findLostChildren(n, oldState, newState)
			if len(inner) > 0 && newCount == 0 {
				inner = []*generate.Node{n}
			}
			lost = append(lost, inner...)
		case newCount == 0:
			lost = append(lost, n)
		case newCount < oldCount && !c.schemaChanges[n].isTypeChange: // another type may join several values into one
			lost = append(lost, n)
		}
	}
	return lost
}

// countPrimitives counts the strings, numbers and bools at any depth in values that are not zero.
func countPrimitives(values []cty.Value) (count int) {
	for _, value := range values {
		if !generate.IsZero(value) && value.Type().IsPrimitiveType() {
			count++
		}
		for _, element := range terraform.ListElements(value) {
			count += countPrimitives([]cty.Value{element.Value})
		}
	}
	return count
}

// isLost reports whether the upgrade dropped a value at n from the state that o plans against.
func (c *comparer) isLost(o observation, n *generate.Node) bool {
	return o.isUnchanged && slices.ContainsFunc(c.findLostNodes(o.prior), func(lost *generate.Node) bool { return c.isRelated(lost, n) })
}
