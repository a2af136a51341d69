package fw

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// alignWriteOnlyValues returns the config for Update. If the plan has a list in its
// prior order, so does the result: a write-only value then has the index of its element.
func (b *binding) alignWriteOnlyValues(ctx context.Context, configRaw, plannedRaw, priorRaw tftypes.Value) tftypes.Value {
	needsAlignment := func(n *model.Node) bool {
		canDiffer := containsReorderableList(n) || containsIgnored(n)
		return canDiffer && n.Contains(model.IsWriteOnly)
	}
	if !b.hasDeclarations || !slices.ContainsFunc(b.root.Fields, needsAlignment) {
		return configRaw
	}
	config, planned := decode(b.root, configRaw), b.root.NullifyComputedUnknowns(decode(b.root, plannedRaw))
	withDefaults := b.decodeConfig(ctx, configRaw, new(diag.Diagnostics))
	view, aligned := b.newView(withDefaults, decode(b.root, priorRaw)), cloneItems(config)
	for i, n := range b.root.Fields {
		if !needsAlignment(n) {
			continue
		}
		if containsIgnored(n) {
			// An ignored edit may have put another element at an index, so equality under n identifies none.
			change := view.NewChange(newIdentifyingNode(n), planned.Items[i], withDefaults.Items[i])
			aligned.Items[i] = alignIdentifiedElements(applyAllConditions(n), change, config.Items[i])
			continue
		}
		change := view.NewChange(n, planned.Items[i], withDefaults.Items[i])
		if change.Differs() != model.False { // a condition read a value that a rule planned
			change = view.NewChange(applyAllConditions(n), planned.Items[i], withDefaults.Items[i])
		}
		aligned.Items[i] = alignElements(change, planned.Items[i], config.Items[i], alignedConfig)
	}
	return replaceAttributes(b.root, configRaw, config, aligned)
}

// containsIgnored reports whether the plan of n can have a prior value that really differs from the config.
func containsIgnored(n *model.Node) bool {
	return applyAllConditions(n).Contains(func(n *model.Node) bool { return n.Ignored })
}

// newIdentifyingNode returns a copy of n that matches list elements at any index, and ignores no field.
func newIdentifyingNode(n *model.Node) *model.Node {
	n = applyAllConditions(n).Clone()
	n.Visit(func(n *model.Node) {
		n.Ignored, n.IgnoredWhileUnset, n.Unordered = false, false, n.Unordered || n.IsObjectCollection()
		// The plan has already decided whether an omitted nested attribute keeps its value.
		n.Removable = false
	})
	n.Finish()
	return n
}

// alignIdentifiedElements returns config with each list in the order of the planned value change.Prior.
// A planned element that no configured one is known to be gets no write-only value.
// declared is the node of change before newIdentifyingNode.
func alignIdentifiedElements(declared *model.Node, change *model.Change, config model.Value) model.Value {
	n, planned := change.Node, change.Prior
	if !planned.IsKnownNonNull() || !n.SetsWriteOnly(config) {
		return config
	}
	aligned := cloneItems(config)
	if n.Kind != model.List {
		for i, item := range config.Items {
			aligned.Items[i] = alignIdentifiedElements(declared.ChildAt(i), change.Child(n.StepAt(i, item)), item)
		}
		return aligned
	}
	aligned.Items = slices.Clone(planned.Items)
	matches, isIdentified := change.MatchElements(nil), make([]bool, len(planned.Items))
	for i, match := range matches {
		if match.Confidence == model.SameElement {
			isIdentified[match.PriorIndex] = true
			aligned.Items[match.PriorIndex] = alignIdentifiedElements(declared.Elem, match.Change, config.Items[i])
		}
	}
	// An element that differs only in ignored fields is the one at its index, unless either has moved.
	for i := range min(len(matches), len(planned.Items)) {
		if isIdentified[i] || matches[i].Confidence == model.SameElement {
			continue
		}
		if element := change.Child(n.StepAt(i, config.Items[i])); element.WithValues(declared.Elem, element.Prior, element.Config).Differs() == model.False {
			aligned.Items[i] = alignIdentifiedElements(declared.Elem, element, config.Items[i])
		}
	}
	return aligned
}

// movesWriteOnlyField reports whether planned has an element with a write-only field at another index than the config.
func movesWriteOnlyField(change *model.Change, planned model.Value) bool {
	n := change.Node
	if len(planned.Items) == 0 || !n.Contains(model.IsWriteOnly) || !containsReorderableList(n) {
		return false
	}
	for i, child := range listPlannedChildren(change, planned) {
		if n.Kind == model.List && child.Step.Index != i {
			return true
		}
		if movesWriteOnlyField(child.Change, planned.Items[i]) {
			return true
		}
	}
	return false
}
