package sdkv2

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
)

// getTypeOf returns the type of the resource of d. It is cty.NilType if reflection cannot tell.
func getTypeOf(d *schema.ResourceData) cty.Type {
	if ty := d.GetRawConfig().Type(); ty != cty.NilType && ty.IsObjectType() {
		return ty
	}
	return unbound.ResourceType(d)
}

// newApplyView returns, during a Create or Update, the values that a rule had in the plan.
// plannedLater names the attributes that only later rules have planned.
func newApplyView(d *schema.ResourceData, plannedLater []string) *model.View {
	view := newView(d, d.GetRawConfig())
	readPlanned := func(n *model.Node) model.Value { return readPlan(d, n) }
	// A caller outside the plugin protocol may have only the planned values.
	if d.GetRawConfig().IsNull() {
		view.Config = readPlanned
	}
	if d.GetRawState().IsNull() || d.GetRawPlan().IsNull() {
		return view
	}
	configToPlan := &model.View{Config: view.Config, State: readPlanned}
	view.Plan = func(n *model.Node, config, prior model.Value) model.Value {
		switch planned := readAttribute(d.GetRawPlan(), n); {
		case n.IsOmitted(config) && slices.Contains(plannedLater, n.Name):
			return config
		case planned.IsUnknown(), model.Identical(planned, prior):
			return planned
		case n.Computed && n.IsOmitted(config):
			return nullifyUnknowns(planned)
		}
		return getPlanTimeValue(d, configToPlan.Attribute(n, model.FromConfig), n.Name)
	}
	return view
}

// getPlanTimeValue takes a change whose Prior is the plan. It returns the configured value where
// the plan implements it, because the plan also has defaults, the output of a StateFunc and
// computed values. Elsewhere it returns the plan, which has what ignore_changes or a suppressor preserved.
func getPlanTimeValue(d *schema.ResourceData, change *model.Change, key string) model.Value {
	n, planned := change.Node, change.Prior
	planned.Items = slices.Clone(planned.Items)
	switch {
	case n.Kind == model.Object && planned.IsKnownNonNull() && change.Config.IsKnownNonNull():
	case n.Kind == model.Set && len(planned.Items) > 0 && len(change.Config.Items) > 0:
		return getPlanTimeSet(d, change, key, planned)
	case !n.Contains(hasCustomHash) && change.Differs() == model.False:
		return change.Config
	case n.Kind != model.List, len(planned.Items) != len(change.Config.Items):
		return planned
	}
	for i, item := range planned.Items {
		step := n.StepAt(i, item)
		planned.Items[i] = getPlanTimeValue(d, change.Child(step), key+"."+formatStep(step))
	}
	return planned
}

func getPlanTimeSet(d *schema.ResourceData, change *model.Change, key string, planned model.Value) model.Value {
	plannedIndexes, _ := change.MatchUnchanged()
	for i, j := range plannedIndexes {
		if j >= 0 {
			planned.Items[j] = change.Config.Items[i]
		}
	}
	if !hasCustomHash(change.Node) {
		return planned
	}
	before, after := d.GetChange(key)
	return replaceByHash(change.View, change.Node, before.(*schema.Set), after.(*schema.Set), planned)
}
