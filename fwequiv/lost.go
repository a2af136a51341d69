package fwequiv

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// checkNothingLost fails if the upgrade has put a value under a new name that the
// schema lacks, where it would be dropped like an attribute that was removed.
// statemigrate checks its own steps by path. This check covers authors' functions.
func checkNothingLost(before, after []byte, t tftypes.Type) error {
	var upgraded, stored any
	dropped := make(map[string]bool)
	if json.Unmarshal(after, &upgraded) == nil { // or else decodeState says so
		findDropped(upgraded, t, dropped)
	}
	if len(dropped) > 0 && json.Unmarshal(before, &stored) == nil {
		forgetNames(stored, dropped)
	}
	if len(dropped) > 0 {
		return fmt.Errorf("the upgrade puts a value in %q, which the schema does not have; this is a mistake in the provider", slices.Sorted(maps.Keys(dropped)))
	}
	return nil
}

func findDropped(v any, t tftypes.Type, dropped map[string]bool) {
	switch t := t.(type) {
	case tftypes.Object:
		fields, _ := v.(map[string]any)
		for name, field := range fields {
			if fieldType, ok := t.AttributeTypes[name]; ok {
				findDropped(field, fieldType, dropped)
			} else if field != nil {
				dropped[name] = true
			}
		}
	case tftypes.List:
		findDroppedInEach(v, t.ElementType, dropped)
	case tftypes.Set:
		findDroppedInEach(v, t.ElementType, dropped)
	case tftypes.Map:
		findDroppedInEach(v, t.ElementType, dropped)
	}
}

func findDroppedInEach(collection any, element tftypes.Type, dropped map[string]bool) {
	for _, v := range inner(collection) {
		findDropped(v, element, dropped)
	}
}

// forgetNames takes out of names each one that v has, at any depth.
func forgetNames(v any, names map[string]bool) {
	fields, _ := v.(map[string]any)
	for name := range fields {
		delete(names, name)
	}
	for _, element := range inner(v) {
		forgetNames(element, names)
	}
}

// inner returns the values in a decoded JSON array or object.
func inner(v any) []any {
	if fields, ok := v.(map[string]any); ok {
		return slices.Collect(maps.Values(fields))
	}
	elements, _ := v.([]any)
	return elements
}
