package sdkv2

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// fromSDK converts a result of d.Get.
func fromSDK(n *model.Node, value any) model.Value {
	if s, ok := value.(string); ok {
		return model.NewPrimitive(s)
	}
	// An empty block is nil.
	entries, _ := value.(map[string]any)
	switch n.Kind {
	case model.Object:
		fields := make([]model.Value, len(n.Fields))
		for i, field := range n.Fields {
			fields[i] = fromSDK(field, entries[field.Name])
		}
		return model.NewComposite(fields)
	case model.Map:
		items := make([]model.Value, 0, len(entries))
		for key, entry := range entries {
			items = append(items, fromSDK(n.Elem, entry).WithKey(key))
		}
		return model.NewMap(items)
	case model.List, model.Set:
		elements := ToSlice(value)
		items := make([]model.Value, len(elements))
		for i, element := range elements {
			items[i] = fromSDK(n.Elem, element)
		}
		return model.NewComposite(items)
	}
	literal, _ := model.NewLiteral(value)
	return literal
}

// setFactory returns an empty set that has the hash of the set n.
type setFactory func(n *model.Node) *schema.Set

func newBoundSet(n *model.Node) *schema.Set {
	return getOrigin(n).boundSchema.ZeroValue().(*schema.Set)
}

// toSDK converts value to what d.Get would return for it. Null becomes the zero value.
func toSDK(n *model.Node, value model.Value, newSet setFactory) any {
	switch n.Kind {
	case model.String:
		return value.Primitive
	case model.Bool:
		return value.Primitive == "true"
	case model.Number:
		return toSDKNumber(n, value.Primitive)
	case model.Object:
		fields := make(map[string]any, len(n.Fields))
		for i, field := range n.Fields {
			fields[field.Name] = toSDK(field, value.At(i), newSet)
		}
		return fields
	case model.Map:
		entries := make(map[string]any, len(value.Items))
		for _, entry := range value.Items {
			entries[entry.Key] = toSDK(n.Elem, entry, newSet)
		}
		return entries
	case model.Set:
		set := newSet(n)
		for _, item := range value.Items {
			set.Add(toSDK(n.Elem, item, newSet))
		}
		return set
	}
	elements := make([]any, len(value.Items))
	for i, item := range value.Items {
		elements[i] = toSDK(n.Elem, item, newSet)
	}
	return elements
}

func toSDKNumber(n *model.Node, s string) any {
	// An integer above 2^53 must not pass through float64.
	if integer, err := strconv.Atoi(s); n.Integer && err == nil {
		return integer
	}
	number, _ := strconv.ParseFloat(s, 64) // 0 for null
	if n.Integer {
		return int(number)
	}
	return number
}

// ToSDKType converts one level of a Go value to the type that the SDK has for it. A set that
// Read builds reaches the hash with the API client's types: *string, int32, []string or an enum.
func ToSDKType(value any) any {
	switch v := reflect.ValueOf(value); {
	case isNil(value):
		return nil
	case v.Kind() == reflect.Pointer:
		return v.Elem().Interface()
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint())
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Slice:
		elements := make([]any, v.Len())
		for i := range elements {
			elements[i] = v.Index(i).Interface()
		}
		return elements
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		entries := make(map[string]any, v.Len())
		for key, entry := range v.Seq2() {
			entries[key.String()] = entry.Interface()
		}
		return entries
	}
	panic(fmt.Sprintf("setutil: a set cannot hold a %T", value))
}

func isNil(value any) bool {
	if value == nil {
		return true
	}
	v := reflect.ValueOf(value)
	return v.Kind() == reflect.Pointer && v.IsNil()
}

// ToSlice returns the elements of a list or set, and panics for any other value.
func ToSlice(value any) []any {
	if isNil(value) {
		return nil
	}
	switch value := value.(type) {
	case []any:
		return value
	case *schema.Set:
		return value.List()
	}
	if reflect.TypeOf(value).Kind() != reflect.Slice {
		panic(fmt.Sprintf("setutil: want a list or a set, not a %T", value))
	}
	return ToSlice(ToSDKType(value))
}
