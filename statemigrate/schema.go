package statemigrate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// integerType is the type of a TypeInt, which tftypes does not distinguish from a TypeFloat.
type integerType struct{ tftypes.Type }

// A typeBuilder derives the type of the state from an SDKv2 schema.
type typeBuilder struct {
	// skipsSchemaFuncs gives a nested block that has a SchemaFunc the dynamic type, so
	// that the function is not called.
	skipsSchemaFuncs bool
}

// buildStateType returns the type of a resource that has fields, or nil if there are none.
func (b typeBuilder) buildStateType(fields map[string]*schema.Schema) tftypes.Type {
	if len(fields) == 0 {
		return nil
	}
	t := b.buildBlockType(fields)
	t.AttributeTypes["id"] = tftypes.String
	t.AttributeTypes[schema.TimeoutsConfigKey] = tftypes.DynamicPseudoType
	return t
}

func (b typeBuilder) buildBlockType(fields map[string]*schema.Schema) tftypes.Object {
	types := make(map[string]tftypes.Type, len(fields))
	for name, field := range fields {
		types[name] = b.buildFieldType(field)
	}
	return tftypes.Object{AttributeTypes: types}
}

func (b typeBuilder) buildFieldType(s *schema.Schema) tftypes.Type {
	switch s.Type {
	case schema.TypeInt:
		return integerType{tftypes.Number}
	case schema.TypeFloat:
		return tftypes.Number
	case schema.TypeBool:
		return tftypes.Bool
	case schema.TypeMap:
		return tftypes.Map{ElementType: b.buildElementType(s)}
	case schema.TypeList:
		return tftypes.List{ElementType: b.buildElementType(s)}
	case schema.TypeSet:
		return tftypes.Set{ElementType: b.buildElementType(s)}
	}
	return tftypes.String
}

func (b typeBuilder) buildElementType(collection *schema.Schema) tftypes.Type {
	switch elem := collection.Elem.(type) {
	case *schema.Schema:
		return b.buildFieldType(elem)
	case schema.ValueType:
		return b.buildFieldType(&schema.Schema{Type: elem})
	case *schema.Resource:
		if collection.Type == schema.TypeMap { // the SDK reads it as a map of strings
			return tftypes.String
		}
		if elem.SchemaFunc != nil && b.skipsSchemaFuncs {
			return tftypes.DynamicPseudoType
		}
		return b.buildBlockType(elem.SchemaMap())
	}
	return tftypes.String
}

// findBlockType returns the element type of t, if t is a list or set of objects.
func findBlockType(t tftypes.Type) (block tftypes.Object, ok bool) {
	switch t := t.(type) {
	case tftypes.List:
		block, ok = t.ElementType.(tftypes.Object)
	case tftypes.Set:
		block, ok = t.ElementType.(tftypes.Object)
	}
	return block, ok
}

// dropUnwrappedSteps removes from path each * at which t has an object, not a list.
func dropUnwrappedSteps(t tftypes.Type, path attrpath.Path) (result attrpath.Path) {
	for _, step := range path {
		parent, _ := typeAt(t, result) // a path that the schema lacks has no type
		if _, isObject := parent.(tftypes.Object); !isObject || step != every {
			result = append(result, step)
		}
	}
	return result
}

// typeAt returns the type at path in t, or an error if t has no such path. It returns
// neither if t does not say.
func typeAt(t tftypes.Type, path attrpath.Path) (tftypes.Type, error) {
	for i, step := range path {
		var elem tftypes.Type
		switch outer := t.(type) {
		case nil, tftypes.Tuple:
			return nil, nil
		case tftypes.Object:
			if step.Kind == attrpath.Every { // ConvertTypes unwraps the list that the path has here
				continue
			}
			if t = outer.AttributeTypes[step.Name]; t == nil {
				return nil, fmt.Errorf("path %q: there is no attribute %q%s", path, step.Name, suggestName(step.Name, slices.Collect(maps.Keys(outer.AttributeTypes))))
			}
			continue
		case tftypes.Map:
			t = outer.ElementType
			continue
		case tftypes.List:
			elem = outer.ElementType
		case tftypes.Set:
			elem = outer.ElementType
		default:
			if t.Is(tftypes.DynamicPseudoType) {
				return nil, nil
			}
			return nil, fmt.Errorf("path %q: %s has nothing inside it", path, path[:i])
		}
		if t = elem; step.Kind != attrpath.Every && step.Kind != attrpath.Index {
			return nil, fmt.Errorf("path %q: %s is a list or set; write %[2]s.0 or %[2]s.*", path, path[:i])
		}
	}
	return t, nil
}

// suggestName returns the end of a message that suggests one of names.
func suggestName(name string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return fmt.Sprintf("; the nearest is %q", slices.MaxFunc(names, func(a, b string) int {
		return cmp.Compare(levenshtein.Similarity(name, a, nil), levenshtein.Similarity(name, b, nil))
	}))
}

// attributePaths lists the attributes of t and of its blocks, but not the blocks.
func attributePaths(t tftypes.Type, at attrpath.Path) (paths []attrpath.Path) {
	switch t := t.(type) {
	case tftypes.Object:
		for name, field := range t.AttributeTypes {
			paths = append(paths, attributePaths(field, at.With(attrpath.Step{Name: name}))...)
		}
	case tftypes.List:
		paths = attributePaths(t.ElementType, at.With(every))
	case tftypes.Set:
		paths = attributePaths(t.ElementType, at.With(every))
	}
	if len(paths) == 0 && len(at) > 0 {
		return []attrpath.Path{at}
	}
	return paths
}
