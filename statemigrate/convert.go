package statemigrate

import (
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// ConvertTypes converts every value in the state to the type that the schema has for it:
//
//   - A string to a number or bool, as [ToInt], [ToFloat] and [ToBool] do, and a number
//     or bool to a string. A blank string becomes null.
//   - A list of one element to that element, such as an SDKv2 block with MaxItems 1 to a
//     framework object. An empty list becomes null.
//   - An object or map to a list of one block. An empty map gives no block.
//
// It fails where a value would be lost: a string that does not parse, a fraction or
// overflow in an integer, a second element, a duplicate in a set, a map key that the block
// lacks, or any other mismatch of types. As in every upgrade, an attribute that the schema
// lacks is dropped, so a renamed one needs a [Move].
//
// Later steps and versions may still move and convert values: ConvertTypes follows them to
// the current schema, and leaves to them what they convert. It cannot follow a [Func].
// It needs the schema, so it works under [Attach] and fwequiv.StateUpgraders, but not
// under [Upgrade].
func ConvertTypes() Step {
	return Step{"ConvertTypes", func(b *builder) action {
		if b.lacksSchema {
			b.errorf("this step needs the resource's schema; use Attach")
		}
		scope, findType := b.absolute(nil), b.remainingTypeTrace()
		return func(r *run, state any) (any, error) {
			if r.schema == nil {
				return nil, providerBugError(errors.New("the schema is unknown; use Attach or fwequiv.StateUpgraders"))
			}
			return typeConverter{r, findType}.convertValue(state, scope)
		}
	}}
}

type typeConverter struct {
	run      *run
	findType typeFinder
}

// convertValue converts v, which is at path. If its type is unknown, as for a block that
// a later step removes, only the values inside it are converted.
func (c typeConverter) convertValue(v any, path attrpath.Path) (any, error) {
	v = decoded(v)
	if v == nil {
		return nil, nil
	}
	elements, isList := v.([]any)
	target := c.findType(c.run.schema, path, isList)
	switch {
	case isList && acceptsList(target):
		return c.convertList(elements, path, target)
	case isList:
		return c.unwrapList(elements, path, target)
	}
	if entries, isMap := v.(map[string]any); isMap {
		return c.convertMap(entries, path, target)
	}
	return convertPrimitive(c.run, v, target)
}

func acceptsList(t tftypes.Type) bool {
	switch t.(type) {
	case nil, tftypes.List, tftypes.Set, tftypes.Tuple:
		return true
	}
	return false
}

func (c typeConverter) convertList(elements []any, path attrpath.Path, target tftypes.Type) (any, error) {
	_, isSet := target.(tftypes.Set)
	converted, seen := make([]any, len(elements)), map[string]bool{}
	for i, element := range elements {
		index := attrpath.Step{Kind: attrpath.Index, Index: i}
		var err error
		if converted[i], err = c.convertValue(element, path.With(every)); err != nil {
			return nil, wrapErrorWithPath(err, index)
		}
		if !isSet {
			continue
		}
		key := fingerprint(converted[i])
		if seen[key] {
			return nil, wrapErrorWithPath(errors.New("a set cannot contain a duplicate element; to drop it, add a Dedupe step"), index)
		}
		seen[key] = true
	}
	return converted, nil
}

func (c typeConverter) unwrapList(elements []any, path attrpath.Path, target tftypes.Type) (any, error) {
	element, err := singleElement(elements)
	if err != nil {
		return nil, err
	}
	// SDKv2 can store null for a block that is present and has no arguments.
	if _, isObject := target.(tftypes.Object); isObject && element == nil && len(elements) == 1 {
		return map[string]any{}, nil
	}
	return c.convertValue(element, path)
}

func (c typeConverter) convertMap(entries map[string]any, path attrpath.Path, target tftypes.Type) (any, error) {
	if block, ok := findBlockType(target); ok {
		return c.wrapInList(entries, path, block)
	}
	_, isMap := target.(tftypes.Map)
	_, isObject := target.(tftypes.Object)
	if target != nil && !isMap && !isObject {
		return nil, newKindError(describeType(target), entries)
	}
	converted := make(map[string]any, len(entries))
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		step := attrpath.Step{Name: name}
		if isMap {
			step = every // the key may be sensitive
		}
		var err error
		if converted[name], err = c.convertValue(entries[name], path.With(step)); err != nil {
			return nil, wrapErrorWithPath(err, step)
		}
	}
	return converted, nil
}

func (c typeConverter) wrapInList(entries map[string]any, path attrpath.Path, block tftypes.Object) (any, error) {
	if len(entries) == 0 {
		return []any{}, nil
	}
	for name, value := range entries {
		if block.AttributeTypes[name] == nil && value != nil {
			return nil, errors.New("the map has a key for which the block has no attribute")
		}
	}
	return c.convertList([]any{entries}, path, nil)
}

func convertPrimitive(r *run, v any, target tftypes.Type) (any, error) {
	_, isInteger := target.(integerType)
	switch {
	case target == nil:
		return v, nil
	case isInteger:
		return blankToNull(convertToInt)(r, v)
	case target.Is(tftypes.Number):
		return blankToNull(convertToFloat)(r, v)
	case target.Is(tftypes.Bool):
		return blankToNull(convertToBool)(r, v)
	case target.Is(tftypes.String):
		return text(v)
	case v == "": // an omitted string has no elements or attributes
		return nil, nil
	}
	return nil, newKindError(describeType(target), v)
}

func describeType(t tftypes.Type) string {
	switch t.(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return "a list"
	case tftypes.Map, tftypes.Object:
		return "a map or block"
	}
	return "a string, number or bool"
}
