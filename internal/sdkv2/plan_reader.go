package sdkv2

import (
	"github.com/hashicorp/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/ctyvalue"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// planReader reads configured values as the raw plan has them.
//
// The SDK calls suppressors in the plan and again in the apply, and does not say which. In
// a plan the raw configuration and the raw plan agree. In an apply only the raw plan
// has ignore_changes applied, and the values that CustomizeDiff has set.
type planReader struct {
	// isApply is set once the raw plan has a value that only a finished plan can have.
	isApply bool
}

func (r *planReader) readPlanned(n *model.Node, config, plan cty.Value) model.Value {
	if config.IsNull() && !plan.IsNull() && !n.Computed {
		r.isApply = true
	}
	switch {
	case n.WriteOnly, n.HasStateFunc:
		// The plan lacks the configured value.
		return ctyvalue.From(n, config)
	case n.Computed && isRawOmitted(n, config), config.IsNull() && hasUnreadableDefault(n):
		// Only the configuration tells that the value is omitted.
		return ctyvalue.From(n, config)
	case mayBeSuppressedExternally(n, config, plan):
		return ctyvalue.From(n, config)
	case n.IsPrimitive(), n.Kind == model.Map, n.IsCollection() && n.Elem.IsPrimitive() && !n.Elem.HasStateFunc:
		// No case above can apply to an item.
		return ctyvalue.From(n, plan)
	case !isKnownNonNull(config), !isKnownNonNull(plan), n.IsCollection() && config.LengthInt() != plan.LengthInt():
		return ctyvalue.From(n, plan)
	case n.Kind == model.Set:
		// The elements of the two sets cannot be matched.
		return ctyvalue.From(n, config)
	}
	return model.NewComposite(r.readItems(n, config, plan))
}

func (r *planReader) readItems(n *model.Node, config, plan cty.Value) []model.Value {
	if n.Kind == model.Object {
		fields := make([]model.Value, len(n.Fields))
		for i, field := range n.Fields {
			fields[i] = r.readPlanned(field, config.GetAttr(field.Name), plan.GetAttr(field.Name))
		}
		return fields
	}
	planned := plan.AsValueSlice()
	elements := make([]model.Value, len(planned))
	for i, element := range config.AsValueSlice() {
		elements[i] = r.readPlanned(n.Elem, element, planned[i])
	}
	return elements
}

// mayBeSuppressedExternally reports whether a custom function may have suppressed a change
// that applyCustomSuppressors cannot detect. An apply must then read what the plan read.
func mayBeSuppressedExternally(n *model.Node, config, plan cty.Value) bool {
	switch {
	case hasCustomHash(n):
		return true
	case n.IsPrimitive():
		return n.HasCustomSuppressor
	case !n.IsCollection(), !n.HasCustomSuppressor && !n.Elem.HasCustomSuppressor:
		return false
	}
	// A suppressor on blocks is called for each field, unless their number changes.
	return !n.IsObjectCollection() || !isKnownNonNull(config) || !isKnownNonNull(plan) || config.LengthInt() != plan.LengthInt()
}

func hasUnreadableDefault(n *model.Node) bool { return n.Default != nil && n.Default().IsUnknown() }

func isKnownNonNull(value cty.Value) bool { return value.IsKnown() && !value.IsNull() }

func isRawOmitted(n *model.Node, config cty.Value) bool {
	if config.IsNull() {
		return true
	}
	return n.Block && config.IsKnown() && config.LengthInt() == 0
}
