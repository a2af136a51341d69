package model

import (
	"slices"
	"sync"
)

// Conditional is a declaration that applies only while a condition is true.
type Conditional struct {
	// Evaluate evaluates the condition for the attribute of change.
	Evaluate func(change *Change) Tribool
	// Declare applies the declaration to a copy of the node.
	Declare func(*Node)
}

// prepareVariants gives n one variant for each conditional. A variant is n with
// that declaration applied, and with the later conditionals still to evaluate.
// There are exponentially many combinations, so each is built on first use.
func (n *Node) prepareVariants(isConfigurable bool) {
	for i, conditional := range n.When {
		n.variants = append(n.variants, sync.OnceValue(func() *Node {
			variant := n.Clone()
			variant.When, variant.base = variant.When[i+1:], n.Base()
			conditional.Declare(variant)
			// No later declaration can add to Ignored.
			if variant.Ignored {
				variant.When = nil
			}
			variant.finish(isConfigurable)
			return variant
		}))
	}
}

// Base returns n without the conditional declarations that have been applied to it.
func (n *Node) Base() *Node {
	if n.base != nil {
		return n.base
	}
	return n
}

// WithAllConditions returns a copy of n in which every conditional declaration,
// at any depth, is applied. It tells what n can become, and is not for
// comparing values. If there is no such declaration, it returns n.
func (n *Node) WithAllConditions() *Node {
	if !n.Contains(func(n *Node) bool { return len(n.When) > 0 }) {
		return n
	}
	clone := n.Clone()
	clone.Visit(func(n *Node) {
		// A declaration can append further conditionals.
		for i := 0; i < len(n.When); i++ {
			n.When[i].Declare(n)
		}
		n.When = nil
	})
	return clone
}

// resolveVariant applies each conditional of n whose condition is at least threshold.
// It also reports whether any condition was unknown.
func (c *Change) resolveVariant(n *Node, threshold Tribool) (variant *Node, sawUnknown bool) {
	for i := 0; i < len(n.When); i++ {
		result := c.View.EvalCondition(n.When[i], c)
		sawUnknown = sawUnknown || result == Unknown
		if result >= threshold {
			n, i = n.variants[i](), -1
		}
	}
	return n, sawUnknown
}

// resolveForReading applies the conditionals of n whose condition is true, to
// interpret a value and not to compare it.
func (c *Change) resolveForReading(n *Node) *Node {
	for i, conditional := range n.When {
		if !c.View.needsConditionToRead(n, i) {
			continue
		}
		if c.View.EvalCondition(conditional, c) == True {
			return c.resolveForReading(n.variants[i]())
		}
	}
	return n
}

// ResolveConditions returns c with the declarations whose conditions are true.
func (c *Change) ResolveConditions() *Change {
	if len(c.Node.When) == 0 || c.resolved == c {
		return c
	}
	// Inside a condition some conditionals are skipped, so that result is not shared.
	isShared := !c.View.isInCondition()
	if c.resolved != nil && isShared {
		return c.resolved
	}
	resolved := c.with(c.resolveForReading(c.Node), c.Config)
	resolved.resolved = resolved
	if !c.conditionUnknown && c.Differs() == Unknown {
		resolved.conditionUnknown = c.newComparer().compareUnconditionally(resolved.Node, c.Config, c.Prior) == True
	}
	if isShared {
		c.resolved = resolved
	}
	return resolved
}

// needsConditionToRead reports whether the conditional at index i of n must be
// evaluated to read n's value. Each case that returns false avoids a false cycle.
func (v *View) needsConditionToRead(n *Node, i int) bool {
	if !v.isInCondition() {
		return true
	}
	// A condition reads its own attribute without the declaration that it guards.
	if v.evalStack[len(v.evalStack)-1].conditional == n.When[i] {
		return false
	}
	// That changes are ignored does not affect how a value is read.
	variant := n.variants[i]()
	return variant.Ignored == n.Ignored && variant.IgnoredWhileUnset == n.IgnoredWhileUnset && variant.PreservesOmitted == n.PreservesOmitted
}

// conditionCall identifies one evaluation: a conditional, and the object around its attribute.
type conditionCall struct {
	conditional   *Conditional
	config, prior *Value
	index         int
	key           string
}

type conditionResult struct {
	value    Tribool
	isCyclic bool
}

func newConditionCall(conditional *Conditional, change *Change) conditionCall {
	call := conditionCall{conditional: conditional, index: change.Step.Index, key: change.Step.Name}
	if parent := change.Parent; parent != nil {
		call.config, call.prior = parent.Config.getItemsAddress(), parent.Prior.getItemsAddress()
	}
	return call
}

// EvalCondition evaluates the condition of a helper for the attribute of change.
//
// A condition that depends on a cycle of conditions is false. Otherwise two
// attributes that ignore each other could never change. That result is the same
// wherever the evaluation enters the cycle, so it can be cached like any other.
func (v *View) EvalCondition(conditional *Conditional, change *Change) Tribool {
	call := newConditionCall(conditional, change)
	if result, ok := v.conditionResults[call]; ok {
		if result.isCyclic {
			v.cycleCount++
		}
		return result.value
	}
	result := v.evalOnStack(call, func() Tribool { return conditional.Evaluate(change) })
	// Only a condition that other conditions read can be evaluated exponentially often.
	if v.isInCondition() {
		if v.conditionResults == nil {
			v.conditionResults = make(map[conditionCall]conditionResult)
		}
		v.conditionResults[call] = result
	}
	return result.value
}

// EvalUncached is [View.EvalCondition] for a function that also depends on its
// caller's arguments. token identifies the function in a cycle.
func (v *View) EvalUncached(token *Conditional, change *Change, evaluate func() Tribool) Tribool {
	return v.evalOnStack(newConditionCall(token, change), evaluate).value
}

func (v *View) evalOnStack(call conditionCall, evaluate func() Tribool) conditionResult {
	if slices.ContainsFunc(v.evalStack, func(outer conditionCall) bool { return outer.conditional == call.conditional }) {
		v.cycleCount++
		return conditionResult{value: False, isCyclic: true}
	}
	v.evalStack = append(v.evalStack, call)
	value, isAcyclic := v.evalAcyclic(evaluate)
	v.evalStack = v.evalStack[:len(v.evalStack)-1]
	return conditionResult{value: value.And(FromBool(isAcyclic)), isCyclic: !isAcyclic}
}

// evalAcyclic calls evaluate, and reports whether it met no cycle of conditions.
// A caller caches only such a result, so that a later condition meets the cycle too.
func (v *View) evalAcyclic(evaluate func() Tribool) (result Tribool, isAcyclic bool) {
	before := v.cycleCount
	result = evaluate()
	return result, before == v.cycleCount
}

func (v *View) isInCondition() bool { return len(v.evalStack) > 0 }
