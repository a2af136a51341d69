package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Element is one value inside another: a field, an element or a nested block.
type Element struct {
	Step  attrpath.Step // Every for the element of a set, which has no address
	Value cty.Value
}

// IsKnownNonNull reports whether v is known and not null.
func IsKnownNonNull(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull()
}

// ListElements returns the fields or elements of v, in a stable order. A null,
// unknown or primitive value has none.
func ListElements(v cty.Value) []Element {
	if !IsKnownNonNull(v) || !v.CanIterateElements() {
		return nil
	}
	ty := v.Type()
	elements := make([]Element, 0, v.LengthInt())
	for it := v.ElementIterator(); it.Next(); {
		key, value := it.Element()
		step := attrpath.Step{Kind: attrpath.Index, Index: len(elements)}
		switch {
		case ty.IsObjectType():
			step = attrpath.Step{Kind: attrpath.Attr, Name: key.AsString()}
		case ty.IsMapType():
			step = attrpath.Step{Kind: attrpath.Key, Name: key.AsString()}
		case ty.IsSetType():
			step = attrpath.Step{Kind: attrpath.Every}
		}
		elements = append(elements, Element{step, value})
	}
	return elements
}

// GetPath returns the value at path, and false if v has no such path. Every value
// inside an unknown value is unknown.
func GetPath(v cty.Value, path ...attrpath.Step) (cty.Value, bool) {
	for _, step := range path {
		ty := v.Type()
		named := step.Kind == attrpath.Attr || step.Kind == attrpath.Key
		key := cty.NumberIntVal(int64(step.Index))
		if named {
			key = cty.StringVal(step.Name)
		}
		indexable := ty.IsMapType() || ty.IsListType() || ty.IsTupleType()
		switch {
		case !v.IsKnown():
			return cty.DynamicVal, true
		case v.IsNull() || step.Kind == attrpath.Every:
			return Absent, false
		case ty.IsObjectType() && named && ty.HasAttribute(step.Name):
			v = v.GetAttr(step.Name)
		case indexable && v.HasIndex(key).True():
			v = v.Index(key)
		default:
			return Absent, false
		}
	}
	return v, true
}

// Absent is the null that GetPath returns for a path that does not exist.
var Absent = cty.NullVal(cty.DynamicPseudoType)

// GetField returns the named field of an object, null or unknown if the object is.
func GetField(object cty.Value, name string) cty.Value {
	switch {
	case object.Type() == cty.DynamicPseudoType:
		return object
	case object.IsNull():
		return cty.NullVal(object.Type().AttributeType(name))
	}
	return object.GetAttr(name)
}

// IsKnownEqual reports whether a and b are known to be equal.
func IsKnownEqual(a, b cty.Value) bool {
	if a.IsNull() || b.IsNull() {
		return a.IsNull() && b.IsNull()
	}
	// RawEquals is much faster than Equals on sets, but distinguishes 1 from 1.0.
	if a.RawEquals(b) {
		return a.IsWhollyKnown()
	}
	equal := a.Equals(b)
	return equal.IsKnown() && equal.True()
}

// AttributeStep returns the step to an attribute or block.
func AttributeStep(name string) attrpath.Step {
	return attrpath.Step{Kind: attrpath.Attr, Name: name}
}

// IsNullOrEmpty reports whether v is null, the empty string or an empty collection,
// which SDKv2 does not distinguish.
func IsNullOrEmpty(v cty.Value) bool {
	if v.IsNull() || v.RawEquals(cty.StringVal("")) {
		return true
	}
	return v.IsKnown() && v.Type().IsCollectionType() && v.LengthInt() == 0
}

// RemoveRefinements removes the refinements of each unknown value in v, such as a
// string prefix. Providers drop them, so Terraform compares values without them.
func RemoveRefinements(v cty.Value) cty.Value {
	if v.IsWhollyKnown() {
		return v
	}
	unrefined, _ := cty.Transform(v, func(_ cty.Path, v cty.Value) (cty.Value, error) { // fails only if this function does
		if !v.IsKnown() {
			return cty.UnknownVal(v.Type()), nil
		}
		return v, nil
	})
	return unrefined
}
