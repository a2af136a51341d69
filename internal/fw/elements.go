package fw

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// hasMatchedElements reports whether n is a collection of objects that are not identified by their index.
func hasMatchedElements(n *model.Node) bool {
	return n.IsObjectCollection() && (n.Kind == model.Set || n.Key != nil || n.Unordered)
}

func containsReorderableList(n *model.Node) bool {
	return applyAllConditions(n).Contains(func(n *model.Node) bool { return n.Kind == model.List && hasMatchedElements(n) })
}

// listPlannedChildren returns, for each item of planned, its change from the prior state to the config.
func listPlannedChildren(change *model.Change, planned model.Value) []model.ElementMatch {
	change = change.ResolveConditions()
	n := change.Node
	var matches []model.ElementMatch
	isPriorOrder := false
	if hasMatchedElements(n) && change.Config.IsKnownNonNull() {
		matches = change.MatchElements(listModifiedPaths(n.Elem))
		isPriorOrder = agreesWhereKnown(planned, change.Prior) && change.Differs() == model.False
		if !isPriorOrder && len(matches) == len(planned.Items) {
			return matches
		}
	}
	children := make([]model.ElementMatch, len(planned.Items))
	for _, match := range matches {
		if isPriorOrder && match.PriorIndex >= 0 {
			children[match.PriorIndex] = match
		}
	}
	for i, item := range planned.Items {
		if children[i].Change != nil {
			continue
		}
		children[i] = model.ElementMatch{Change: change.Child(n.StepAt(i, item)), PriorIndex: i, Confidence: model.SameElement, InheritsComputed: true}
		if isPriorOrder { // a server-managed element, which the config lacks
			children[i].Change = children[i].WithPriorValue()
			children[i].Step.Index = -1
		}
	}
	return children
}

// listModifiedPaths returns the configurable fields of object that have a custom plan modifier.
func listModifiedPaths(object *model.Node) (paths []attrpath.Path) {
	walkNodes(object, nil, func(n *model.Node, at attrpath.Path) {
		if hasModifiers(n) && n.IsConfigurable() {
			paths = append(paths, at)
		}
	})
	return paths
}

// agreesWhereKnown is model.Identical, except that an unknown in planned equals any value.
func agreesWhereKnown(planned, prior model.Value) bool {
	if len(planned.Items) == 0 {
		return planned.IsUnknown() || model.Identical(planned, prior)
	}
	return planned.Key == prior.Key && slices.EqualFunc(planned.Items, prior.Items, agreesWhereKnown)
}

// alignment selects what alignElements returns.
type alignment int

const (
	alignedConfig alignment = iota
	// alignedPrior has a copy of another element at the index of a new one. A null would break a provider's model.
	alignedPrior
	// truncatedPrior ends each list before its first new element.
	truncatedPrior
)

// alignElements returns the config or the prior value of change, which is v, with
// each list element at the index that its match has in planned.
func alignElements(change *model.Change, planned, v model.Value, mode alignment) model.Value {
	n := change.Node
	if len(v.Items) == 0 || len(planned.Items) == 0 || !containsReorderableList(n) {
		return v
	}
	isReordered := n.Kind == model.List && hasMatchedElements(change.ResolveConditions().Node)
	aligned := cloneItems(v)
	if isReordered {
		aligned.Items = make([]model.Value, len(planned.Items))
	}
	for i, child := range listPlannedChildren(change, planned) {
		source := n.FindItem(v, child.Step)
		if mode != alignedConfig && n.IsObjectCollection() {
			source = child.PriorIndex
		}
		switch hasSource := source >= 0 && source < len(v.Items); {
		case hasSource && isReordered:
			aligned.Items[i] = alignElements(child.Change, planned.Items[i], v.Items[source], mode)
		case hasSource:
			aligned.Items[source] = alignElements(child.Change, planned.Items[i], v.Items[source], mode)
		case !isReordered:
		case mode == alignedConfig: // a server-managed element
			aligned.Items[i] = n.Elem.NullifyComputedUnknowns(planned.Items[i])
		case mode == alignedPrior:
			aligned.Items[i] = v.Items[0]
		default:
			aligned.Items = aligned.Items[:i]
			return aligned
		}
	}
	return aligned
}
