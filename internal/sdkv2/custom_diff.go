package sdkv2

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// ResourceDiff.HasChange compares the state with the configuration, and ignores the diff. After
// a repair it can be true in every plan, and a custom CustomizeDiff would update or replace each
// time. So that function then gets a second diff, in which the repaired attributes are unchanged.

// callCustom calls the resource's own CustomizeDiff, and applies what it plans to d.
func (h customizeHook) callCustom(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	b := h.getBinding()
	if !b.hasRepairs() || d.GetRawState().IsNull() || d.GetRawPlan().IsNull() {
		return h.custom(ctx, d, meta)
	}
	priorInputs, unchangedSets := b.restorePriorInputs(d), b.listUnchangedSets(d)
	if len(priorInputs)+len(unchangedSets) == 0 {
		return h.custom(ctx, d, meta)
	}
	callWith := func(priorInputs map[*model.Node]model.Value) customEffects {
		state, err := newPriorState(h.resource, d, priorInputs)
		if err != nil {
			return customEffects{err: err}
		}
		proposed, err := proposePriorValues(d.GetRawPlan(), state, unchangedSets)
		if err != nil {
			return customEffects{err: err}
		}
		return h.recordEffects(ctx, d, meta, state, proposed)
	}
	withInputs := callWith(priorInputs)
	if len(priorInputs) == 0 || withInputs.isEmpty() {
		return withInputs.apply(d)
	}
	// A provider that stores the output by itself expects that as the prior value, and would
	// find a change in the input. The call with the unexpected value has the spurious effects.
	if withOutputs := callWith(nil); !withInputs.isSmallerThan(withOutputs) {
		return withOutputs.apply(d)
	}
	return withInputs.apply(d)
}

func (b *binding) hasRepairs() bool { return len(b.withStateFunc)+len(b.withSuppressedSet) > 0 }

// listUnchangedSets returns the paths of the sets whose whole diff is suppressed, but for which HasChange is true.
func (b *binding) listUnchangedSets(d *schema.ResourceDiff) (paths []attrpath.Path) {
	if len(b.withSuppressedSet) == 0 {
		return nil
	}
	host := newDiffHost(d, d.GetRawConfig(), nil)
	var collect func(n *model.Node, path attrpath.Path, key string, proposed cty.Value)
	collect = func(n *model.Node, path attrpath.Path, key string, proposed cty.Value) {
		switch {
		case !isKnownNonNull(proposed), !n.Contains(isSuppressedSet):
		case n.Kind == model.Object:
			for _, field := range n.Fields {
				collect(field, path.With(field.Step()), key+"."+field.Name, proposed.GetAttr(field.Name))
			}
		case n.Kind == model.List:
			for i, element := range proposed.AsValueSlice() {
				step := attrpath.Step{Kind: attrpath.Index, Index: i}
				collect(n.Elem, path.With(step), key+"."+formatStep(step), element)
			}
		case !isSuppressedSet(n), host.hasChangeAt(key):
		case host.tryHasChange(key) && proposed.IsWhollyKnown(): // the SDK's diff can lack an unknown value
			paths = append(paths, path)
		}
	}
	for _, n := range b.withSuppressedSet {
		if b.isCurrent(n) {
			collect(n, attrpath.Path{n.Step()}, n.Name, d.GetRawPlan().GetAttr(n.Name))
		}
	}
	return paths
}

// isSuppressedSet reports whether n is a set of blocks for which the library alone decides that it is unchanged.
func isSuppressedSet(n *model.Node) bool {
	if !isSetOfBlocks(n) || n.Contains(hasCustomHash) || n.Contains(hasCustomSuppressor) {
		return false
	}
	return isLibrarySuppressor(getOrigin(n).boundSchema.DiffSuppressFunc)
}

// proposePriorValues returns proposed with the value that state has at each of paths.
func proposePriorValues(proposed cty.Value, state *terraform.InstanceState, paths []attrpath.Path) (cty.Value, error) {
	if len(paths) == 0 {
		return proposed, nil
	}
	prior, err := state.AttrsAsObjectValue(proposed.Type())
	if err != nil {
		return proposed, err
	}
	for _, path := range paths {
		if value, _ := getRawAt(prior, path); !value.IsNull() {
			proposed = replaceRawAt(proposed, path, value)
		}
	}
	return proposed, nil
}

// restorePriorInputs returns each attribute whose prior value has the output for a configured string, with that string instead.
func (b *binding) restorePriorInputs(d *schema.ResourceDiff) map[*model.Node]model.Value {
	view, restored := newView(d, d.GetRawPlan()), make(map[*model.Node]model.Value)
	for _, n := range b.withStateFunc {
		// A custom hash can give the input another code than the output. The second diff would then lack the keys of d.
		isRehashed := n.Contains(hasCustomHash) && len(d.GetChangedKeysPrefix(n.Name)) > 0
		if isRehashed || !b.isCurrent(n) {
			continue
		}
		prior := view.State(n)
		if value := (restorer{view: view}).restore(n, prior, view.Config(n)); !model.Identical(value, prior) {
			restored[n] = value
		}
	}
	return restored
}

// newPriorState returns the prior state of d, with the values of replacements.
func newPriorState(r *schema.Resource, d *schema.ResourceDiff, replacements map[*model.Node]model.Value) (*terraform.InstanceState, error) {
	state, err := r.ShimInstanceStateFromValue(d.GetRawState())
	if err != nil {
		return nil, err
	}
	data := r.Data(state)
	for n, value := range replacements {
		if err := setValue(data, n, value); err != nil {
			return nil, err
		}
	}
	state = data.State()
	state.RawState, state.RawPlan, state.RawConfig = d.GetRawState(), d.GetRawPlan(), d.GetRawConfig()
	return state, nil
}
