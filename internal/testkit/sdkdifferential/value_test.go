package sdkdifferential

import (
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const unknownValue = "(unknown)"

// readAttribute converts an attribute of resource to the Go types that d.Get has, with a slice for a set.
func readAttribute(resource cty.Value, name string) any {
	if resource.IsNull() {
		return nil
	}
	return fromCty(resource.GetAttr(name))
}

func formatAttribute(resource cty.Value, name string) string {
	return fmt.Sprint(readAttribute(resource, name))
}

func fromCty(value cty.Value) any {
	switch ty := value.Type(); {
	case !value.IsKnown():
		return unknownValue
	case value.IsNull():
		return nil
	case ty == cty.String:
		return value.AsString()
	case ty == cty.Bool:
		return value.True()
	case ty == cty.Number:
		number, _ := value.AsBigFloat().Int64()
		return int(number)
	case ty.IsMapType(), ty.IsObjectType():
		entries := make(map[string]any)
		for key, entry := range value.AsValueMap() {
			entries[key] = fromCty(entry)
		}
		return entries
	}
	var elements []any
	for _, element := range value.AsValueSlice() {
		elements = append(elements, fromCty(element))
	}
	return elements
}

func listElements(value any) []any {
	if set, isSet := value.(*schema.Set); isSet {
		return set.List()
	}
	elements, _ := value.([]any)
	return elements
}

// implementsConfig reports whether value has everything that config sets, and nothing that it omits.
// A string may be the input or the output of its StateFunc. A custom hash or suppressor accepts any value.
func implementsConfig(f field, config configValue, value any) bool {
	expected := config.value
	if expected == nil && f.mode == defaulted {
		expected = f.buildSchema().Default
	}
	// The SDK reads an empty computed argument as omitted.
	isEmpty := config.blocks == nil && formatValue(expected) == ""
	switch {
	case value == unknownValue, f.suppressor != "", f.hash != "", f.isComputed() && isEmpty:
		return true
	case f.isBlock():
		return matchElements(f, config.blocks, listElements(value), func(block []configValue, element any) bool {
			fields, _ := element.(map[string]any)
			for i, child := range f.fields {
				if !implementsConfig(child, block[i], fields[child.name]) {
					return false
				}
			}
			return true
		})
	case f.kind == kindStringList, f.kind == kindStringSet:
		return matchElements(f, listElements(expected), listElements(value), f.implementsLiteral)
	}
	return f.implementsLiteral(expected, value)
}

func (f field) implementsLiteral(expected, value any) bool {
	stateFunc := stateFuncs[f.stateFunc]
	if stateFunc != nil && expected != nil && value != nil {
		// Two configured elements of a set are one in the plan if their output is equal.
		if output := stateFunc(expected); output == value || output == stateFunc(value) {
			return true
		}
	}
	return value == unknownValue || formatValue(expected) == formatValue(value)
}

// matchElements compares a list by index. In a set, each element of either side needs a match.
func matchElements[T any](f field, configured []T, elements []any, matches func(T, any) bool) bool {
	if !f.isSet() {
		return slices.EqualFunc(configured, elements, matches)
	}
	for _, element := range elements {
		if !slices.ContainsFunc(configured, func(config T) bool { return matches(config, element) }) {
			return false
		}
	}
	for _, config := range configured {
		// The SDK drops a block with no value from a set that has other blocks.
		isDropped := len(configured) > 1 && matches(config, nil)
		if !isDropped && !slices.ContainsFunc(elements, func(element any) bool { return matches(config, element) }) {
			return false
		}
	}
	return true
}

// countBlocks counts the blocks in value at every depth.
func countBlocks(f field, value any) (blockCount int) {
	if !f.isBlock() {
		return 0
	}
	for _, element := range listElements(value) {
		blockCount++
		fields, _ := element.(map[string]any)
		for _, child := range f.fields {
			blockCount += countBlocks(child, fields[child.name])
		}
	}
	return blockCount
}
