package terraform

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// assertFunc adds an error for each path at which actual differs from a known part of planned.
type assertFunc func(errs *contractErrors, path attrpath.Path, planned, actual cty.Value)

// assertObjectCompatible is the assertFunc for the object of a resource or a block.
func (e *contractErrors) assertObjectCompatible(schema *Block, path attrpath.Path, planned, actual cty.Value) {
	if !IsKnownNonNull(planned) || !IsKnownNonNull(actual) {
		e.assertValueCompatible(path, planned, actual)
		return
	}
	for _, a := range schema.Attributes {
		e.assertAttributeCompatible(a, path.With(AttributeStep(a.Name)), planned.GetAttr(a.Name), actual.GetAttr(a.Name))
	}
	for _, n := range schema.Nested {
		blockPath, plannedBlocks, actualBlocks := path.With(AttributeStep(n.Name)), planned.GetAttr(n.Name), actual.GetAttr(n.Name)
		if n.IsSingle() {
			e.assertObjectCompatible(n.Block, blockPath, plannedBlocks, actualBlocks)
		} else if IsKnownNonNull(plannedBlocks) && IsKnownNonNull(actualBlocks) { // Terraform accepts a null collection of blocks
			e.assertElementsCompatible(blockPath, plannedBlocks, actualBlocks, func(errs *contractErrors, path attrpath.Path, planned, actual cty.Value) {
				errs.assertObjectCompatible(n.Block, path, planned, actual)
			})
		}
	}
}

// assertAttributeCompatible reports no path inside a sensitive attribute, because it could contain a map key.
func (e *contractErrors) assertAttributeCompatible(a Attribute, path attrpath.Path, planned, actual cty.Value) {
	var errs contractErrors
	errs.assertValueCompatible(path, planned, actual)
	containsSensitive := a.Object != nil && a.Object.HasAttribute(func(a Attribute) bool { return a.Sensitive })
	switch {
	case len(errs) == 0:
	case a.Sensitive, containsSensitive:
		e.add(path, "has inconsistent values for a sensitive attribute")
	default:
		*e = append(*e, errs...)
	}
}

// assertValueCompatible is the assertFunc for the value of an attribute.
func (e *contractErrors) assertValueCompatible(path attrpath.Path, planned, actual cty.Value) {
	switch ty := planned.Type(); {
	case ty == cty.DynamicPseudoType, planned.RawEquals(actual):
	case actual.Type().TestConformance(ty) != nil:
		e.add(path, "has the wrong final value type")
	case !planned.IsKnown(), planned.IsNull() && actual.IsNull():
	case planned.IsNull():
		e.add(path, "was null, but now has a value")
	case actual.IsNull():
		e.add(path, "was present, but now absent")
	case !actual.IsKnown():
		e.add(path, "was known, but now unknown")
	case !ty.IsPrimitiveType():
		e.assertElementsCompatible(path, planned, actual, (*contractErrors).assertValueCompatible)
	case !IsKnownEqual(planned, actual):
		e.add(path, "was planned with one value, but now has another")
	}
}

func (e *contractErrors) assertElementsCompatible(path attrpath.Path, planned, actual cty.Value, assert assertFunc) {
	if planned.Type().IsSetType() {
		if !planned.RawEquals(actual) && !areSetsCorrelated(ListElements(planned), ListElements(actual), assert) {
			e.add(path, "has a set element that does not correlate with any element in the plan")
		}
		return
	}
	for _, element := range ListElements(planned) {
		if value, exists := GetPath(actual, element.Step); exists {
			assert(e, path.With(element.Step), element.Value, value)
		} else {
			e.add(path.With(element.Step), "has vanished")
		}
	}
	for _, element := range ListElements(actual) {
		if _, exists := GetPath(planned, element.Step); !exists {
			e.add(path.With(element.Step), "has appeared")
		}
	}
}

// areSetsCorrelated reports whether each element of one set is compatible with an element of
// the other. Unknown elements may resolve to equal values, so a set can shrink but not grow.
func areSetsCorrelated(planned, actual []Element, assert assertFunc) bool {
	isCompatible := func(p, a Element) bool {
		var errs contractErrors
		assert(&errs, nil, p.Value, a.Value)
		return len(errs) == 0
	}
	removed := slices.ContainsFunc(planned, func(p Element) bool {
		return !slices.ContainsFunc(actual, func(a Element) bool { return isCompatible(p, a) })
	})
	added := len(actual) > len(planned) || slices.ContainsFunc(actual, func(a Element) bool {
		return !slices.ContainsFunc(planned, func(p Element) bool { return isCompatible(p, a) })
	})
	return !removed && !added
}
