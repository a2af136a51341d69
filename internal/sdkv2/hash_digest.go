package sdkv2

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// A value's digest is made from a tag for its kind and the digests of its
// parts. Each of those has a fixed width, so no two parts can run together.
const (
	tagNull uint64 = iota
	tagString
	tagUnparsed
	tagInt
	tagFloat
	tagBool
	tagCollection
)

// mixDigests mixes two digests into one, with the constants of SplitMix64. Every step
// can be undone, so a change to a alone or to b alone always changes the result.
func mixDigests(a, b uint64) uint64 {
	x := (a+1)*0x9e3779b97f4a7c15 + b
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// digestValue is the model's fingerprint for the SDK's own values. A primitive
// node that receives a collection applies to everything inside it.
func digestValue(n *model.Node, v any) uint64 {
	if n.Kind == model.Object {
		return digestBlock(n, v)
	}
	switch v := v.(type) {
	case string:
		return digestString(n, v)
	case int:
		if n.Kind == model.Number && len(n.Forms) > 0 {
			return digestValue(n, float64(v))
		}
		return mixDigests(tagInt, uint64(v))
	case int64:
		return mixDigests(tagInt, uint64(v))
	case float64:
		if n.Kind == model.Number && len(n.Forms) > 0 {
			return digestString(n, model.NewFloat(v).Primitive)
		}
		// In a map, the configuration's 1 is an int and the state's a float64.
		if v == math.Trunc(v) && math.Abs(v) < 1<<63 {
			return mixDigests(tagInt, uint64(int64(v)))
		}
		return mixDigests(tagFloat, math.Float64bits(v))
	case bool:
		if v {
			return mixDigests(tagBool, 1)
		}
		return mixDigests(tagBool, 0)
	case []any:
		if n.Kind == model.Set || n.Unordered {
			return digestUnordered(n, v, n.Kind == model.Set)
		}
		return digestList(n, v)
	case *schema.Set:
		return digestUnordered(n, ToSlice(v), true)
	case map[string]any:
		return digestMap(n, v)
	case nil:
		if n.Kind == model.String { // the SDK reads "" in a list as nil
			return digestString(n, "")
		}
		return tagNull // an unknown number or bool, which is not 0 or false
	}
	return digestValue(n, ToSDKType(v))
}

func getElementNode(n *model.Node, step attrpath.Step) *model.Node {
	if !n.IsCollection() {
		return n
	}
	return n.ElemAt(step)
}

func digestBlock(n *model.Node, v any) uint64 {
	values, ok := v.(map[string]any)
	if !ok && v != nil { // an empty block is nil
		values, ok = ToSDKType(v).(map[string]any)
		if !ok && !isNil(v) {
			panic(fmt.Sprintf("setutil: want an element of type map[string]interface {}, not %T", v))
		}
	}
	sum := tagCollection
	for _, i := range n.ComparedFields() {
		field := n.Fields[i]
		value := values[field.Name]
		if isNil(value) {
			value = getOrigin(field).schema.Type.Zero()
		}
		sum = mixDigests(sum, digestValue(field, value))
	}
	return sum
}

func digestString(n *model.Node, s string) uint64 {
	switch {
	case s == model.UnknownMarker:
		return tagNull
	case s == "" && isBound(n) && getOrigin(n).boundSchema.Default != nil:
		// An omitted string would have the Default.
	case s == "":
		s = n.ServerDefault.Primitive
	case isBound(n) && strings.TrimSpace(s) == "" && hasDeletableWhitespace(n):
		// The SDK plans no change if the codes are equal, so the deletion needs another one.
		return mixDigests(tagUnparsed, xxhash.Sum64String(" "))
	case n.HasStateFunc:
		s = getOrigin(n).schema.StateFunc(s)
	}
	if len(n.Forms) > 0 {
		normalized, err := n.Forms[0].Normalize(s)
		if err != nil {
			return mixDigests(tagUnparsed, xxhash.Sum64String(s))
		}
		s = normalized
	}
	return mixDigests(tagString, xxhash.Sum64String(s))
}

// hasDeletableWhitespace reports whether the form of the argument n normalizes whitespace to "", which is also the omitted value.
func hasDeletableWhitespace(n *model.Node) bool {
	return n.Kind == model.String && n.Optional && !n.IsElement() && len(n.Forms) > 0 && n.EqualStrings(" ", "")
}

func digestList(n *model.Node, items []any) uint64 {
	sum := tagCollection
	for i, item := range items {
		sum = mixDigests(sum, digestValue(getElementNode(n, attrpath.Step{Kind: attrpath.Index, Index: i}), item))
	}
	return sum
}

func digestUnordered(n *model.Node, items []any, isSet bool) uint64 {
	elem, parts := getElementNode(n, attrpath.Step{Kind: attrpath.Every}), make([]uint64, 0, 16)
	for _, item := range items {
		parts = append(parts, digestValue(elem, item))
	}
	slices.Sort(parts)
	if isSet { // semantically equal elements are one element
		parts = slices.Compact(parts)
	}
	sum := tagCollection
	for _, part := range parts {
		sum = mixDigests(sum, part)
	}
	return sum
}

func digestMap(n *model.Node, entries map[string]any) uint64 {
	var total uint64 // addition has no order, and no key comes twice
	for key, value := range entries {
		if !isNil(value) { // a null entry means no entry
			total += mixDigests(xxhash.Sum64String(key), digestValue(getElementNode(n, attrpath.Step{Kind: attrpath.Key, Name: key}), value))
		}
	}
	return mixDigests(tagCollection, total)
}
