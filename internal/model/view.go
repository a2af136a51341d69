package model

import (
	"slices"
)

// View is one resource during one request. It reads each top-level attribute
// once, on first use. It is not safe for concurrent use.
type View struct {
	// Config returns an attribute's configured value, with its defaults.
	Config func(attribute *Node) Value
	// State returns an attribute's prior value. If State is nil, as at validate, that value is unknown.
	State func(attribute *Node) Value
	// Plan, if set, applies to the configured value what other code has decided.
	Plan func(attribute *Node, config, state Value) Value
	// IsUnchanged, if set, selects the attributes that are known to keep their prior value.
	IsUnchanged func(attribute *Node) bool
	// Creating means that the resource has no prior state.
	Creating bool
	// IsRecorded, if set, reports whether a semantically equal value is planned anyway, so that state records it.
	IsRecorded func(*Change) bool
	// Imported is True from an import until the first apply, if the adapter can tell.
	Imported Tribool

	changes map[*Node]*changesBySource
	// overridden contains the attributes whose planned value is a copy that Override can modify.
	overridden []*Node

	// Override clears these caches.
	predicateResults map[ConditionKey]Tribool
	conditionResults map[conditionCall]conditionResult
	comparisons      map[comparisonKey]Tribool

	// evalStack contains the helper conditions that are being evaluated.
	evalStack []conditionCall
	// cycleCount counts how often a condition has depended on itself.
	cycleCount int
}

// ValueSource selects what a walk reads as the Config of each change.
type ValueSource int

const (
	// FromPlan reads the plan. A removed element has its prior value.
	FromPlan ValueSource = iota
	// FromPrior reads the prior state.
	FromPrior
	// FromConfig reads the configuration as it is written.
	FromConfig
	// FromChanges is FromPlan with the removed elements. It skips what cannot have changed.
	FromChanges
)

type changesBySource [FromChanges]*Change

// NewChange returns a change between any two values of n, as if n were a top-level attribute.
func (v *View) NewChange(n *Node, prior, config Value) *Change {
	return &Change{View: v, Step: n.Step(), Node: n, Prior: prior, Config: config}
}

// Attribute returns the change of a top-level attribute. source must not be FromChanges.
func (v *View) Attribute(n *Node, source ValueSource) *Change {
	changes := v.changes[n]
	if changes == nil {
		if v.changes == nil {
			v.changes = make(map[*Node]*changesBySource)
		}
		changes = new(changesBySource)
		v.changes[n] = changes
	}
	if changes[source] == nil {
		changes[source] = v.readAttribute(n, source)
	}
	return changes[source]
}

func (v *View) readAttribute(n *Node, source ValueSource) *Change {
	switch {
	case source == FromConfig:
		return v.NewChange(n, v.readPrior(n), v.Config(n))
	case source == FromPrior:
		prior := v.readPrior(n)
		change := v.NewChange(n, prior, prior)
		change.usesPriorValue = true
		return change
	case v.IsUnchanged != nil && v.IsUnchanged(n) && !n.Contains(IsWriteOnly):
		// Only the configuration has a write-only value.
		return v.Attribute(n, FromPrior)
	}
	configured := v.Attribute(n, FromConfig)
	if v.Plan == nil {
		return configured
	}
	planned := v.Plan(n, configured.Config, configured.Prior)
	// Sharing the change shares its element matching.
	if planned.isShallowCopyOf(configured.Config) {
		return configured
	}
	return configured.with(n, planned)
}

// IsWriteOnly is a predicate for [Node.Contains].
func IsWriteOnly(n *Node) bool { return n.WriteOnly }

// SetsWriteOnly reports whether config, a value of n, sets a write-only attribute.
func (n *Node) SetsWriteOnly(config Value) bool {
	if n.WriteOnly {
		return !config.IsNull()
	}
	for i, item := range config.Items {
		if n.ChildAt(i).SetsWriteOnly(item) {
			return true
		}
	}
	return false
}

func (v *View) readPrior(n *Node) Value {
	for _, change := range v.changes[n] {
		if change != nil {
			return change.Prior
		}
	}
	if v.State == nil {
		return UnknownValue
	}
	return v.State(n)
}

// Override makes later walks of the plan find value at change, which a walk of the configuration has reached.
func (v *View) Override(change *Change, value Value) {
	var descendants []*Change
	for ; change.Parent != nil; change = change.Parent {
		descendants = append(descendants, change)
	}
	slices.Reverse(descendants)
	n := change.Node.Base()
	configured := v.Attribute(n, FromConfig)
	planned := configured.Config
	if earlier := v.changes[n][FromPlan]; earlier != nil && !earlier.usesPriorValue {
		planned = earlier.Config
	}
	// The first override inside an attribute copies it, so that the configuration stays as it is.
	if len(descendants) > 0 && !slices.Contains(v.overridden, n) {
		planned, v.overridden = planned.clone(), append(v.overridden, n)
	}
	overwrite(&planned, descendants, value.clone())
	v.changes[n][FromPlan] = configured.with(n, planned)
	v.predicateResults, v.conditionResults, v.comparisons = nil, nil, nil
}

// overwrite stores value at the path of descendants inside target, if target has that path.
func overwrite(target *Value, descendants []*Change, value Value) {
	for _, change := range descendants {
		i := change.Parent.Node.FindItem(*target, change.Step)
		if i < 0 || i >= len(target.Items) {
			return
		}
		target = &target.Items[i]
	}
	*target = value.WithKey(target.Key)
}

// ConditionKey identifies the evaluation of a predicate for one element.
type ConditionKey struct {
	Target  *Target
	Element *Change
}

// Memoize calls evaluate once for key, until the next Override.
func (v *View) Memoize(key ConditionKey, evaluate func() Tribool) Tribool {
	return memoize(v, &v.predicateResults, key, evaluate)
}

func memoize[K comparable](v *View, cache *map[K]Tribool, key K, evaluate func() Tribool) Tribool {
	if result, ok := (*cache)[key]; ok {
		return result
	}
	result, isAcyclic := v.evalAcyclic(evaluate)
	if isAcyclic {
		if *cache == nil {
			*cache = make(map[K]Tribool)
		}
		(*cache)[key] = result
	}
	return result
}
