package terraform

import (
	"context"

	"github.com/zclconf/go-cty/cty"
)

// PlaceholderID is the id of an object that was simulated, not created.
const PlaceholderID = "id-0"

// Simulate returns the object that creating config would produce, and makes no
// CRUD call. It fills the unknown values of the create plan with placeholders.
//
// The zero value is preferred, because providers read null as a value that is
// not computed yet. Null is used where the provider rejects the zero value, as a
// custom type for timestamps does with "".
func (r *Resource) Simulate(ctx context.Context, config cty.Value) (Object, error) {
	if err := r.Validate(ctx, config); err != nil {
		return Object{}, err
	}
	plan, err := r.Plan(ctx, Object{Value: r.Null()}, config, Lifecycle{})
	if err != nil {
		return Object{}, err
	}
	rejected := map[string]bool{}
	buildObject := func() Object {
		return Object{Value: fillUnknowns(plan.After, rejected), InstanceMetadata: InstanceMetadata{Private: plan.Metadata.Private}}
	}
	isAccepted := func() bool {
		_, _, err := r.planResourceChange(ctx, buildObject(), config)
		return err == nil
	}
	if isAccepted() {
		return buildObject(), nil
	}
	var unknownNames []string
	for _, element := range ListElements(plan.After) {
		if !element.Value.IsWhollyKnown() {
			unknownNames, rejected[element.Step.Name] = append(unknownNames, element.Step.Name), true
		}
	}
	for _, name := range unknownNames {
		rejected[name] = false
		rejected[name] = !isAccepted()
	}
	return buildObject(), nil
}

// fillUnknowns replaces each unknown value with its zero value, or with null in a rejected attribute.
func fillUnknowns(planned cty.Value, rejected map[string]bool) cty.Value {
	known, _ := cty.Transform(planned, func(path cty.Path, v cty.Value) (cty.Value, error) { // fails only if this function does
		if v.IsKnown() {
			return v, nil
		}
		attributeName := path[0].(cty.GetAttrStep).Name
		switch ty := v.Type(); {
		case rejected[attributeName]:
		case ty == cty.String && attributeName == "id":
			return cty.StringVal(PlaceholderID), nil
		case ty == cty.String:
			return cty.StringVal(""), nil
		case ty == cty.Number:
			return cty.Zero, nil
		case ty == cty.Bool:
			return cty.False, nil
		case ty.IsListType():
			return cty.ListValEmpty(ty.ElementType()), nil
		case ty.IsSetType():
			return cty.SetValEmpty(ty.ElementType()), nil
		case ty.IsMapType():
			return cty.MapValEmpty(ty.ElementType()), nil
		}
		return cty.NullVal(v.Type()), nil
	})
	return known
}
