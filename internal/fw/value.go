package fw

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// getContents returns the contents of a known value whose type matches T. For null it returns the zero value.
func getContents[T any](v tftypes.Value) (contents T) {
	_ = v.As(&contents)
	return contents
}

// decode converts a value of n. The framework represents an absent collection of blocks as null, and the model as empty.
func decode(n *model.Node, v tftypes.Value) model.Value {
	switch {
	case n.Kind == model.Dynamic:
		return decodeDynamic(v)
	case !v.IsKnown():
		return model.UnknownValue
	case v.IsNull() && !n.Block:
		return model.Value{}
	case n.IsPrimitive():
		return decodePrimitive(n.Kind, v)
	case n.Kind == model.Object:
		fields, items := getContents[map[string]tftypes.Value](v), make([]model.Value, len(n.Fields))
		for i, field := range n.Fields {
			items[i] = decode(field, fields[field.Name])
		}
		return model.NewComposite(items)
	case n.Kind == model.Map:
		entries := getContents[map[string]tftypes.Value](v)
		items := make([]model.Value, 0, len(entries))
		for key, entry := range entries {
			items = append(items, decode(n.Elem, entry).WithKey(key))
		}
		return model.NewMap(items)
	}
	elements := getContents[[]tftypes.Value](v)
	items := make([]model.Value, len(elements))
	for i, element := range elements {
		items[i] = decode(n.Elem, element)
	}
	return model.NewComposite(items)
}

func decodePrimitive(kind model.Kind, v tftypes.Value) model.Value {
	switch kind {
	case model.Bool:
		return model.NewPrimitive(strconv.FormatBool(getContents[bool](v)))
	case model.Number:
		number := getContents[big.Float](v)
		if _, accuracy := number.Int64(); accuracy == big.Exact {
			return model.NewBigFloat(&number)
		}
		return withRaw(model.NewBigFloat(&number), v)
	}
	return model.NewPrimitive(getContents[string](v))
}

func withRaw(value model.Value, raw tftypes.Value) model.Value {
	value.Metadata = &model.Metadata{Raw: raw}
	return value
}

// decodeDynamic retains v, because even a null or an unknown has a type that the plan must repeat.
func decodeDynamic(v tftypes.Value) model.Value {
	switch {
	case v.Type() == nil:
		return model.Value{}
	case v.IsNull():
		return withRaw(model.Value{}, v)
	case !v.IsFullyKnown():
		return withRaw(model.UnknownValue, v)
	}
	return withRaw(model.NewPrimitive(v.Type().String()+formatDynamic(v)), v)
}

// formatDynamic returns a distinct string for each known value of one type. Value.String would round numbers.
func formatDynamic(v tftypes.Value) string {
	if v.IsNull() {
		return "null"
	}
	var parts []string
	switch v.Type().(type) {
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		for _, element := range getContents[[]tftypes.Value](v) {
			parts = append(parts, formatDynamic(element))
		}
		if v.Type().Is(tftypes.Set{}) {
			slices.Sort(parts)
		}
	case tftypes.Map, tftypes.Object:
		for key, entry := range getContents[map[string]tftypes.Value](v) {
			parts = append(parts, strconv.Quote(key)+formatDynamic(entry))
		}
		slices.Sort(parts)
	default:
		return strconv.Quote(decodePrimitive(getKind(v.Type()), v).Primitive)
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// encode is the inverse of decode.
func encode(n *model.Node, v model.Value) tftypes.Value {
	t := getOrigin(n).rawType
	switch {
	case v.Metadata != nil && v.Metadata.Raw != nil:
		return v.Metadata.Raw.(tftypes.Value)
	case v.IsUnknown():
		return tftypes.NewValue(t, tftypes.UnknownValue)
	case v.IsNull(), n.Block && len(v.Items) == 0:
		return tftypes.NewValue(t, nil)
	case n.Kind == model.String:
		return tftypes.NewValue(t, v.Primitive)
	case n.Kind == model.Bool:
		return tftypes.NewValue(t, v.Primitive == "true")
	case n.Kind == model.Number:
		const terraformPrecision = 512
		number, _, _ := big.ParseFloat(v.Primitive, 10, terraformPrecision, big.ToNearestEven)
		return tftypes.NewValue(t, number)
	case n.Kind == model.List, n.Kind == model.Set:
		elements := make([]tftypes.Value, len(v.Items))
		for i, item := range v.Items {
			elements[i] = encode(n.Elem, item)
		}
		return tftypes.NewValue(t, elements)
	}
	entries := make(map[string]tftypes.Value, len(v.Items))
	for i, item := range v.Items {
		inner := n.ChildAt(i)
		entries[inner.Name+item.Key] = encode(inner, item) // a field has no key, and an entry no name
	}
	return tftypes.NewValue(t, entries)
}

// haveSameDynamicTypes is for values that are otherwise identical. In a dynamic attribute,
// Terraform takes a null of another type for a change.
func haveSameDynamicTypes(n *model.Node, a, b model.Value) bool {
	for i, item := range a.Items {
		if !haveSameDynamicTypes(n.ChildAt(i), item, b.At(i)) {
			return false
		}
	}
	return !isDynamic(n) || n.WriteOnly || !a.IsNull() || encode(n, a).Type().Equal(encode(n, b).Type())
}

// isSameValue is model.Identical as Terraform decides it.
func isSameValue(n *model.Node, a, b model.Value) bool {
	return model.Identical(a, b) && (!n.Contains(isDynamic) || haveSameDynamicTypes(n, a, b))
}

// replaceAttributes returns the object raw, whose decoded value is before, with each attribute that differs in after.
func replaceAttributes(root *model.Node, raw tftypes.Value, before, after model.Value) tftypes.Value {
	var attributes map[string]tftypes.Value
	for i, n := range root.Fields {
		if isSameValue(n, before.At(i), after.At(i)) {
			continue
		}
		if attributes == nil {
			attributes = maps.Clone(getContents[map[string]tftypes.Value](raw))
		}
		attributes[n.Name] = encode(n, after.At(i))
	}
	if attributes == nil {
		return raw
	}
	return tftypes.NewValue(raw.Type(), attributes)
}

func cloneItems(v model.Value) model.Value {
	v.Items = slices.Clone(v.Items)
	return v
}

func hasOnlyNullAttributes(object tftypes.Value) bool {
	for _, attribute := range getContents[map[string]tftypes.Value](object) {
		if !attribute.IsNull() {
			return false
		}
	}
	return true
}

// toFrameworkValue converts the value v of n to the type t.
func toFrameworkValue(ctx context.Context, t attr.Type, n *model.Node, v model.Value, diags *diag.Diagnostics) attr.Value {
	value, err := t.ValueFromTerraform(ctx, encode(n, v))
	if err != nil {
		diags.AddError("Value Conversion Error", err.Error())
		return t.ValueType(ctx)
	}
	return value
}

func toModelValue(ctx context.Context, n *model.Node, value attr.Value, diags *diag.Diagnostics) model.Value {
	if value.IsNull() && !n.Block && !isDynamic(n) { // it may lack its element type
		return model.Value{}
	}
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		diags.AddError("Value Conversion Error", err.Error())
		return model.UnknownValue
	}
	return decode(n, raw)
}
