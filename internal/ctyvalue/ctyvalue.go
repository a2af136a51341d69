// Package ctyvalue converts between the model's values and those of go-cty.
package ctyvalue

import (
	"strconv"

	"github.com/hashicorp/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// From converts a raw value of the SDK's. A null entry of a map means no entry.
func From(n *model.Node, v cty.Value) model.Value {
	switch {
	case !v.IsKnown():
		return model.UnknownValue
	case v.IsNull():
		return model.Value{}
	case n.IsPrimitive():
		return Primitive(v)
	case n.Kind == model.Object:
		fields := make([]model.Value, len(n.Fields))
		for i, field := range n.Fields {
			fields[i] = From(field, v.GetAttr(field.Name))
		}
		return model.NewComposite(fields)
	}
	items := make([]model.Value, 0, v.LengthInt())
	for it := v.ElementIterator(); it.Next(); {
		switch key, item := it.Element(); {
		case n.Kind != model.Map:
			items = append(items, From(n.Elem, item))
		case !item.IsNull():
			items = append(items, From(n.Elem, item).WithKey(key.AsString())) // cty gives them in order
		}
	}
	return model.NewComposite(items)
}

// Primitive converts a known string, number or bool that is not null.
func Primitive(v cty.Value) model.Value {
	switch v.Type() {
	case cty.Bool:
		return model.NewPrimitive(strconv.FormatBool(v.True()))
	case cty.Number:
		number := v.AsBigFloat()
		if number.IsInt() && number.MantExp(nil) < 64 {
			return model.NewBigFloat(number)
		}
		// Any other number is a TypeFloat, of which a provider only ever sees a float64.
		fraction, _ := number.Float64()
		return model.NewFloat(fraction)
	}
	return model.NewPrimitive(v.AsString())
}

// To converts v, with null for whatever is unknown.
func To(n *model.Node, v model.Value) cty.Value {
	if !v.IsKnownNonNull() {
		return cty.NullVal(typeOf(n))
	}
	switch n.Kind {
	case model.Bool:
		return cty.BoolVal(v.Primitive == "true")
	case model.Number:
		return cty.MustParseNumberVal(v.Primitive)
	case model.String, model.Dynamic:
		return cty.StringVal(v.Primitive)
	case model.Object, model.Map:
		return toEntries(n, v)
	}
	items := make([]cty.Value, len(v.Items))
	for i, item := range v.Items {
		items[i] = To(n.Elem, item)
	}
	switch {
	case n.Kind == model.Set && len(items) == 0:
		return cty.SetValEmpty(typeOf(n.Elem))
	case n.Kind == model.Set:
		return cty.SetVal(items)
	case len(items) == 0:
		return cty.ListValEmpty(typeOf(n.Elem))
	}
	return cty.ListVal(items)
}

func toEntries(n *model.Node, v model.Value) cty.Value {
	entries := make(map[string]cty.Value, len(v.Items))
	for i, field := range n.Fields {
		entries[field.Name] = To(field, v.Items[i])
	}
	switch {
	case n.Kind == model.Object:
		return cty.ObjectVal(entries)
	case len(v.Items) == 0:
		return cty.MapValEmpty(typeOf(n.Elem))
	}
	for _, entry := range v.Items {
		entries[entry.Key] = To(n.Elem, entry)
	}
	return cty.MapVal(entries)
}

func typeOf(n *model.Node) cty.Type {
	switch n.Kind {
	case model.Bool:
		return cty.Bool
	case model.Number:
		return cty.Number
	case model.List:
		return cty.List(typeOf(n.Elem))
	case model.Set:
		return cty.Set(typeOf(n.Elem))
	case model.Map:
		return cty.Map(typeOf(n.Elem))
	case model.Object:
		fields := make(map[string]cty.Type, len(n.Fields))
		for _, field := range n.Fields {
			fields[field.Name] = typeOf(field)
		}
		return cty.Object(fields)
	}
	return cty.String
}
