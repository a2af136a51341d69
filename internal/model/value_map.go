package model

import (
	"slices"
	"strings"
)

// NewMap returns a known map. It sorts entries by their Key, in place.
func NewMap(entries []Value) Value {
	slices.SortFunc(entries, func(a, b Value) int { return strings.Compare(a.Key, b.Key) })
	return NewComposite(entries)
}

// NewStringMap returns a known map of strings.
func NewStringMap(values map[string]string) Value {
	entries := make([]Value, 0, len(values))
	for key, value := range values {
		entries = append(entries, NewPrimitive(value).WithKey(key))
	}
	return NewMap(entries)
}

// WithKey returns v as the map entry for key.
func (v Value) WithKey(key string) Value {
	v.Key = key
	return v
}

// Entry is [Value.At] for a map key.
func (v Value) Entry(key string) Value { return v.At(v.FindKey(key)) }

// WithEntry returns a copy of the map v that has entry under entry.Key.
func (v Value) WithEntry(entry Value) Value {
	return NewMap(append(v.WithoutEntry(entry.Key).Items, entry))
}

// WithoutEntry returns a copy of the map v that lacks key.
func (v Value) WithoutEntry(key string) Value {
	v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(entry Value) bool { return entry.Key == key })
	return v
}

// ToStringMap returns the known, non-null entries of a map of strings.
func (v Value) ToStringMap() map[string]string {
	values := make(map[string]string, len(v.Items))
	for _, entry := range v.Items {
		if entry.IsKnownNonNull() {
			values[entry.Key] = entry.Primitive
		}
	}
	return values
}

// FindKey returns the index of key in the map v, or noIndex.
func (v Value) FindKey(key string) int {
	i, found := slices.BinarySearchFunc(v.Items, key, func(entry Value, key string) int { return strings.Compare(entry.Key, key) })
	if !found {
		return noIndex
	}
	return i
}

// forEachKey visits the union of the keys of two maps in order, until visit
// returns false. An index is noIndex if that map lacks the key.
func forEachKey(a, b Value, visit func(key string, indexInA, indexInB int) bool) {
	i, j := 0, 0
	for i < len(a.Items) || j < len(b.Items) {
		var order int
		switch {
		case j == len(b.Items):
			order = -1
		case i == len(a.Items):
			order = 1
		default:
			order = strings.Compare(a.Items[i].Key, b.Items[j].Key)
		}
		key, indexInA, indexInB := "", noIndex, noIndex
		if order <= 0 {
			key, indexInA = a.Items[i].Key, i
			i++
		}
		if order >= 0 {
			key, indexInB = b.Items[j].Key, j
			j++
		}
		if !visit(key, indexInA, indexInB) {
			return
		}
	}
}
