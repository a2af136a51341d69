package audit

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// suppressorEdit is an edit that a suppressor is checked with.
type suppressorEdit struct {
	testCase
	description string // completes "when ..."
	// check is the fault of a suppressor that suppresses the edit. It is Panics if that is no fault.
	check Check
	// triesEveryFormat is true if the edit is screened with every format of value.
	triesEveryFormat bool
}

var checksByEffect = map[generate.Effect]Check{
	generate.OtherEffect: Panics, generate.CreatesValue: DropsOnCreate, generate.DeletesValue: HidesDeletion, generate.MakesUnknown: HidesUnknown,
}

// listSuppressorEdits returns the edits to n between the values of p. Their order does not depend on p or config.
func (schemas sdkSchemas) listSuppressorEdits(n *generate.Node, config cty.Value, p generate.Pair) (edits []suppressorEdit) {
	builder := generate.Builder{Target: n, Pair: p}
	values := generate.EditValues{First: builder.BuildValue(n, 2, 0), Second: builder.BuildValue(n, 2, 1)}
	canGrow := n.MaxItems == 0 || n.MaxItems > n.MinItems
	if n.AllowsMultiple() && canGrow {
		variants := []int{0, 1, 2, 3, 4, 5}
		values.Both = builder.BuildValue(n, 2, variants[:min(max(n.MinItems, 1)+1, len(variants))]...)
	}
	if !values.Both.IsNull() && n.Kind == generate.List {
		values.Reversed = builder.BuildValue(n, 2, 1, 0)
	}
	for _, edit := range generate.ListEdits(n, config, values) {
		edits = append(edits, suppressorEdit{newEditCase(edit.Before, edit.After), edit.Description, checksByEffect[edit.Effect], edit.Flags&generate.EveryFormat != 0})
	}
	first, second := n.Set(config, values.First), n.Set(config, values.Second)
	if schemas[n].DiffSuppressOnRefresh || getLeafSchema(schemas[n]).DiffSuppressOnRefresh {
		edits = append(edits, suppressorEdit{testCase{before: first, after: second, isRefresh: true}, "a refresh returns another value", Panics, true})
	}
	for _, set := range n.ListAncestry() {
		if set.Kind == generate.Set {
			edits = append(edits, listSetEdits(set, n, config, first, second)...)
		}
	}
	return edits
}

// listSetEdits edits and removes elements of set, which is n or contains it. first and second differ in n.
func listSetEdits(set, n *generate.Node, config, first, second cty.Value) (edits []suppressorEdit) {
	const maxPairCount = 3
	pairs := [][2]cty.Value{{first, second}}
	// The unset fields of a removed element reach a suppressor as "" against "".
	if n == set || n.Optional {
		if n != set {
			config = n.Set(config, generate.Null)
		}
		others := slices.DeleteFunc(set.ListLeaves(), func(leaf *generate.Node) bool { return leaf == n })
		for _, other := range others[:min(len(others), maxPairCount-1)] {
			pairs = append(pairs, [2]cty.Value{other.Set(config, other.BuildSample(0)), other.Set(config, other.BuildSample(1))})
		}
	}
	for i, p := range pairs {
		edits = append(edits, suppressorEdit{newEditCase(p[0], p[1]), "an element of the set is edited", PhantomElement, i == 0})
		if set.AllowsMultiple() {
			edits = append(edits, suppressorEdit{newEditCase(set.AppendElement(p[0], p[1]), p[0]), "an element of the set is deleted", PhantomElement, false})
		}
	}
	return edits
}

// listFullConfigs returns config with every attribute around n set to its sample
// for variant, 0 or 1. There is one config for each choice of the sibling that has the most.
func listFullConfigs(n *generate.Node, config cty.Value, variant int) (configs []cty.Value) {
	for choice, choiceCount := 0, 1; choice < choiceCount; choice++ {
		full := config
		for _, ancestor := range n.ListAncestry() {
			for _, sibling := range ancestor.Parent.Children {
				if sibling != ancestor && sibling.IsConfigurable() && !sibling.IsBlock() {
					full, choiceCount = sibling.Set(full, sibling.BuildSample(2*choice+variant)), max(choiceCount, len(sibling.ListChoices()))
				}
			}
		}
		configs = append(configs, full)
	}
	return configs
}
