package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// elementPair is two configs whose first elements a set's hash must distinguish.
type elementPair struct {
	difference string // completes "differ only ..."
	configs    [2]cty.Value
}

// listElementPairs changes field alone, and then in one element of each collection between it and set.
func listElementPairs(set, field *generate.Node, config cty.Value, p generate.Pair) []elementPair {
	builder := generate.Builder{Target: field, Pair: p}
	single := [2]cty.Value{field.Set(config, builder.BuildValue(field, 0, 0)), field.Set(config, builder.BuildValue(field, 0, 1))}
	pairs := []elementPair{{"here", single}}
	for _, inner := range field.ListAncestry()[len(set.ListAncestry()):] {
		withTwo := func(i, j int) cty.Value {
			if inner == field {
				return field.Set(config, builder.BuildValue(field, 0, i, j))
			}
			return inner.AppendElement(single[i], single[j])
		}
		add := func(first, second cty.Value) {
			pairs = append(pairs, elementPair{"in one of several elements of " + inner.Name, [2]cty.Value{first, second}})
		}
		switch {
		case !inner.AllowsMultiple():
		case inner.Kind == generate.Set: // has no duplicates, and either value may be first
			add(single[0], withTwo(0, 1))
			add(single[1], withTwo(0, 1))
		default:
			add(withTwo(0, 0), withTwo(0, 1))
			add(withTwo(0, 0), withTwo(1, 0))
		}
	}
	return pairs
}

// checkHashIgnoresField reports each field that the hash of set does not cover.
func (a *auditor) checkHashIgnoresField(set *generate.Node) {
	for _, field := range set.ListLeaves() {
		config, pairs := a.GetConfig(field), field.ListDistinctPairs()
		if field.WriteOnly || len(pairs) == 0 {
			continue
		}
		for _, elements := range listElementPairs(set, field, config, pairs[0]) {
			// A hash that only fails to parse some formats does not ignore the field.
			distinguishes := func(p generate.Pair) bool {
				return !slices.ContainsFunc(listElementPairs(set, field, config, p), func(other elementPair) bool {
					return other.difference == elements.difference && a.sdk.hashFirstElement(set, other.configs[0]) == a.sdk.hashFirstElement(set, other.configs[1])
				})
			}
			if a.sdk.hashFirstElement(set, elements.configs[0]) == hashPanicked || !slices.ContainsFunc(pairs, distinguishes) {
				detail := fmt.Sprintf("The hash of %s is equal for elements that differ only %s", set.Path, elements.difference)
				a.confirmHashCollision(set, field, HashIgnoresField, elements.configs, detail)
			}
		}
	}
}

// checkServerHashIgnoresField is checkHashIgnoresField for one field of an SDKv2 resource
// behind a server. It creates two elements that differ only in field, which config sets.
func (a *auditor) checkServerHashIgnoresField(field *generate.Node, config cty.Value) {
	set := field
	for set.Kind != generate.Set {
		set = set.Parent
	}
	newCase := func(p generate.Pair) testCase {
		return newCreateCase(set.AppendElement(field.SetPrimitive(config, p.A), field.SetPrimitive(config, p.B)))
	}
	losesElement := func(t testCase) bool { return a.losesSetElement(set, t) }
	pairs := field.ListDistinctPairs()
	if !set.AllowsMultiple() || len(pairs) == 0 || a.isReported(field.Path.String(), HashIgnoresField) {
		return
	}
	// A hash that only fails to parse some formats does not ignore the field.
	if slices.ContainsFunc(pairs, func(p generate.Pair) bool { return !losesElement(newCase(p)) }) || !a.isStoredUnchanged(field, config) {
		return
	}
	c := a.newHashCandidate(set, field, HashIgnoresField, newCase(pairs[0]), losesElement)
	c.Detail = fmt.Sprintf("The hash of %s is equal for elements that differ only here, so the plan is wrong when both are created.", set.Path)
	a.confirm(c)
}
