package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// splitWalker converts the two parts of a split value in each element that contains them.
type splitWalker struct {
	SplitValue
	// view is nil if there is no prior value to match elements with.
	view    *model.View
	convert func(Response) Parts
}

// operands are the values at one node. remote is the one that is converted.
type operands struct{ config, prior, joined, remote model.Value }

func (w splitWalker) walk(n *model.Node, depth int, v operands) model.Value {
	if depth == w.sharedDepth {
		return w.convertElement(n, v)
	}
	if !v.remote.IsKnownNonNull() {
		return v.remote
	}
	// The API may return the elements in another order.
	var priorIndexes []int
	if w.view != nil && n.IsObjectCollection() {
		priorIndexes = w.view.NewChange(n, v.remote, v.joined).GetSourceIndexes()
	}
	converted := v.remote
	converted.Items = slices.Clone(converted.Items)
	for i, item := range converted.Items {
		step := n.StepAt(i, item)
		if selected := w.Primary.Path[depth]; selected.Kind != attrpath.Every && selected != step {
			continue
		}
		if priorIndexes != nil {
			step.Index = priorIndexes[i]
		}
		path := attrpath.Path{step}
		child := operands{config: n.GetAt(v.config, path), prior: n.GetAt(v.prior, path), joined: n.GetAt(v.joined, path), remote: item}
		converted.Items[i] = w.walk(n.ChildAt(i), depth+1, child).WithKey(item.Key)
	}
	return converted
}

func (w splitWalker) convertElement(n *model.Node, v operands) model.Value {
	primary, secondary := w.Primary.Path[w.sharedDepth:], w.Secondary.Path[w.sharedDepth:]
	getParts := func(element model.Value) Parts {
		return Parts{Primary: n.GetAt(element, primary), Secondary: n.GetAt(element, secondary)}
	}
	response := Response{Remote: getParts(v.remote), Prior: getParts(v.prior), Config: getParts(v.config)}
	converted := w.convert(response)
	// With no block around Primary, a joined value has nowhere to be but in Secondary.
	if w.Join != nil && !n.GetAt(v.remote, primary[:len(primary)-1]).IsKnownNonNull() {
		converted.Secondary = response.Remote.Secondary
		if converted.Secondary.IsNull() {
			converted.Secondary = response.Prior.Secondary
		}
	}
	return n.SetAt(n.SetAt(v.remote, primary, converted.Primary), secondary, converted.Secondary)
}
