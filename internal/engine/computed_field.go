package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// findComputedOnlyAncestor returns the index in target.Chain of the outermost computed-only attribute above its node, or -1.
func findComputedOnlyAncestor(target model.Target) int {
	return slices.IndexFunc(target.Chain[:max(len(target.Chain)-1, 0)], func(n *model.Node) bool { return n.Computed && !n.IsConfigurable() })
}

// setInsideComputed is [Run.SetOmitted] for a field of the computed-only attribute at depth.
// The configuration has no objects there, so it plans the prior ones with the field replaced.
func (r *Run) setInsideComputed(source decision.Source, target model.Target, depth int, getValue func(*model.Change) model.Value) {
	attributeTarget := model.Target{Path: target.Path[:depth+1], Chain: target.Chain[:depth+1]}
	r.SetOmitted(source, attributeTarget, func(attribute *model.Change) model.Value {
		base := attribute.Prior
		for planned := range r.Walk(attributeTarget, model.FromPlan, attribute) {
			if planned.Config.IsKnownNonNull() { // an earlier rule has planned another field
				base = planned.Config
			}
		}
		isUnknown := false
		planned := replaceFields(attribute.WithConfigValue(base), target, depth+1, func(field *model.Change) model.Value {
			value := getValue(field)
			isUnknown = isUnknown || value.IsUnknown()
			return value
		})
		switch {
		case isUnknown:
			// If the field proves unchanged during apply, an update plans the whole attribute as unknown.
			return model.UnknownValue
		case model.Identical(planned, attribute.Prior):
			return model.Value{}
		}
		return planned
	})
}

// replaceFields returns change.Config with the result of getValue at the steps of target from depth on.
func replaceFields(change *model.Change, target model.Target, depth int, getValue func(*model.Change) model.Value) model.Value {
	value := change.Config
	if depth == len(target.Path) {
		if planned := getValue(change); !planned.IsNull() || planned.Defaulted {
			return planned
		}
		return value
	}
	value.Items = slices.Clone(value.Items)
	for i, item := range value.Items {
		step := change.Node.StepAt(i, item)
		if target.Path[depth].Kind == attrpath.Every || target.Path[depth] == step {
			value.Items[i] = replaceFields(change.Child(step), target, depth+1, getValue).WithKey(item.Key)
		}
	}
	return value
}
