package setutil

import (
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// Slice returns the elements of a list or set, as d.Get gives it, in a new
// slice. T is string, int, float64, bool, map[string]any for blocks, or a type
// defined from one of them, such as an API client's enum.
//
// The result is never nil, so it encodes as [] in JSON. The SDK gives nil for
// an empty block and for "" in a list; those become T's zero value. Slice
// panics if v is not a list or set of T, which is a bug in the provider.
func Slice[T any](v any) []T {
	items := sdkv2.ToSlice(v)
	typed := make([]T, len(items))
	for i, item := range items {
		typed[i] = as[T](item)
	}
	return typed
}

// List returns items as the []any that the SDK uses for a list. An element of a
// type defined from a string, an enum for one, becomes a string.
func List[T any](items []T) []any {
	enum := reflect.TypeFor[T]().Kind() == reflect.String
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
		if enum {
			list[i] = sdkv2.ToSDKType(list[i])
		}
	}
	return list
}

// NewSet returns items as a set. Read needs one for a set inside a block; for a
// top-level attribute, d.Set takes the slice as it is.
func NewSet[T any](hash schema.SchemaSetFunc, items []T) *schema.Set {
	return schema.NewSet(hash, List(items))
}

func as[T any](v any) T {
	typed, ok := v.(T)
	if ok || v == nil {
		return typed
	}
	r, want := reflect.ValueOf(v), reflect.TypeFor[T]()
	if r.Kind() != want.Kind() || !r.CanConvert(want) {
		panic(fmt.Sprintf("setutil: want an element of type %s, not %T", want, v))
	}
	return r.Convert(want).Interface().(T)
}
