package sdkv2

import (
	"slices"
	"strconv"

	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

// Inside a list or set, the SDK plans the output of a StateFunc but stores its input, which
// may be a secret. So Create and Update receive the input, and state receives the output.

// applyStateFuncs returns current with the output of each StateFunc in place of its input.
func (c *crudCall) applyStateFuncs(n *model.Node, current model.Value) model.Value {
	type output struct {
		node  *model.Node
		value string
	}
	// Only an output that the plan or state already has is stored, so drift stays visible.
	isExpected := make(map[output]bool)
	prior := c.readPrior(n)
	mapStateFuncValues(n, prior, prior, func(n *model.Node, value, _ model.Value) model.Value {
		isExpected[output{n, value.Primitive}] = true
		return value
	})
	return mapStateFuncValues(n, current, prior, func(n *model.Node, value, priorAtIndex model.Value) model.Value {
		isOutput := isExpected[output{n, value.Primitive}]
		if value.Primitive == "" {
			// An omitted string has no output, but an explicit "" has one.
			isOutput = priorAtIndex.Primitive == ""
		}
		if isOutput {
			return value
		}
		if converted := getOrigin(n).schema.StateFunc(value.Primitive); isExpected[output{n, converted}] {
			value.Primitive = converted
		}
		return value
	})
}

// mapStateFuncValues passes convert each string of value that has a StateFunc, with the one at the same index of prior.
func mapStateFuncValues(n *model.Node, value, prior model.Value, convert func(n *model.Node, value, prior model.Value) model.Value) model.Value {
	if n.HasStateFunc {
		return convert(n, value, prior)
	}
	// The order of a set says nothing.
	if n.Kind == model.Set && len(prior.Items) > 1 {
		prior = model.Value{}
	}
	value.Items = slices.Clone(value.Items)
	for i, item := range value.Items {
		value.Items[i] = mapStateFuncValues(n.ChildAt(i), item, prior.At(i), convert)
	}
	return value
}

// listStateFuncValues returns each string of value that has a StateFunc.
func listStateFuncValues(n *model.Node, value model.Value) (values []string) {
	mapStateFuncValues(n, value, model.Value{}, func(_ *model.Node, value, _ model.Value) model.Value {
		values = append(values, value.Primitive)
		return value
	})
	return values
}

// restorer puts the configured string back where a planned value has the output of a StateFunc.
type restorer struct {
	view *model.View
	// hash is the hash of the outermost set, or nil.
	hash func(model.Value) int
	// isReflected means that the schema was read by reflection, so no StateFunc can be called.
	isReflected bool
}

func (r restorer) restore(n *model.Node, planned, config model.Value) model.Value {
	switch {
	case !config.IsKnownNonNull(), !n.Contains(hasStateFunc):
	case n.HasStateFunc && !r.isReflected && !n.EqualStrings(planned.Primitive, config.Primitive):
		// The value is not the configured one, as under ignore_changes.
	case n.HasStateFunc:
		planned.Primitive = config.GetConfiguredString()
	case n.IsListOrSet():
		planned.Items, _ = restorer{view: r.view, isReflected: r.isReflected}.restoreElements(n, planned.Items, config.Items)
	case n.Kind == model.Object:
		planned.Items = slices.Clone(planned.Items)
		for i, item := range planned.Items {
			planned.Items[i] = r.restore(n.Fields[i], item, config.At(i))
		}
	}
	return planned
}

// restoreElements matches each planned element of a list or set with a configured one, and restores
// it. It also returns the groups of planned elements that nothing distinguishes.
func (r restorer) restoreElements(n *model.Node, planned, config []model.Value) (restored []model.Value, ambiguousGroups [][]int) {
	restored = slices.Clone(planned)
	isPlannedMatched, isConfigMatched := make([]bool, len(planned)), make([]bool, len(config))
	match := func(plannedIndex, configIndex int) {
		isPlannedMatched[plannedIndex], isConfigMatched[configIndex] = true, true
		restored[plannedIndex] = r.restore(n.Elem, planned[plannedIndex], config[configIndex])
	}
	matchBy := func(getKey func(model.Value) string) (ambiguous [][]int) {
		groups := multiset.NewGroups[string](len(planned), len(config))
		for i, element := range planned {
			if !isPlannedMatched[i] {
				groups.AddLeft(getKey(element), i)
			}
		}
		for j, element := range config {
			if !isConfigMatched[j] {
				groups.AddRight(getKey(element), j)
			}
		}
		groups.Each(func(plannedIndexes, configIndexes []int) {
			for k := range min(len(plannedIndexes), len(configIndexes)) {
				match(plannedIndexes[k], configIndexes[k])
			}
			if len(plannedIndexes) > 1 {
				ambiguous = append(ambiguous, slices.Clone(plannedIndexes))
			}
		})
		return ambiguous
	}

	// The first pass suffices if the StateFunc can be called. The others are for a reflected schema.
	plannedIndexes, _ := r.view.NewChange(n, model.NewComposite(planned), model.NewComposite(config)).MatchUnchanged()
	for configIndex, plannedIndex := range plannedIndexes {
		if plannedIndex >= 0 {
			match(plannedIndex, configIndex)
		}
	}
	matchBy(newArgumentFingerprint(n.Elem, true))
	if r.hash != nil {
		matchBy(func(element model.Value) string { return strconv.Itoa(r.hash(element)) })
	}
	ambiguousGroups = matchBy(newArgumentFingerprint(n.Elem, false))
	for i := 0; n.Kind == model.List && i < min(len(planned), len(config)); i++ {
		if !isPlannedMatched[i] && !isConfigMatched[i] {
			match(i, i)
		}
	}
	return restored, ambiguousGroups
}

// newArgumentFingerprint returns the fingerprint of elem without its computed fields.
// Unless includesStateFunc is set, it also omits the strings that have a StateFunc.
func newArgumentFingerprint(elem *model.Node, includesStateFunc bool) func(model.Value) string {
	elem = elem.Clone()
	elem.Visit(func(n *model.Node) {
		n.Uncompared = n.Computed && !n.HasStateFunc
		if n.HasStateFunc && !includesStateFunc {
			n.Forms = []model.Form{{Normalize: func(string) (string, error) { return "", nil }}}
		}
	})
	elem.Finish()
	return func(element model.Value) string {
		fingerprint, _ := elem.Fingerprint(element)
		return fingerprint
	}
}
