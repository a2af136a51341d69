package sdkv2

import (
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// appendKeyPath parses a flatmap key of a resource of type ty, and appends its
// steps to path. A count key gives the path of its collection, and the hash code of a
// set element gives *. It returns nil if the key is not valid for ty.
func appendKeyPath(path attrpath.Path, ty cty.Type, key string) attrpath.Path {
	for key != "" {
		word, rest, _ := strings.Cut(key, ".")
		var step attrpath.Step
		switch {
		case ty == cty.NilType:
			return nil
		case ty.IsObjectType() && ty.HasAttribute(word):
			step, ty = attrpath.Step{Name: word}, ty.AttributeType(word)
		case !ty.IsCollectionType():
			return nil
		case key == "#", key == "%":
			return path
		case ty.IsMapType():
			// A map key can contain dots.
			return append(path, attrpath.Step{Kind: attrpath.Key, Name: key})
		case ty.IsSetType():
			step, ty = attrpath.Step{Kind: attrpath.Every}, ty.ElementType()
		default:
			index, err := strconv.Atoi(word)
			if err != nil || index < 0 {
				return nil
			}
			step, ty = attrpath.Step{Kind: attrpath.Index, Index: index}, ty.ElementType()
		}
		path, key = append(path, step), rest
	}
	return path
}

// parseKey is appendKeyPath for a new path.
func parseKey(ty cty.Type, key string) attrpath.Path { return appendKeyPath(nil, ty, key) }

// cutKey returns the prefix of key that path selects, or false if key is not at or
// below path. A * selects any index or hash code.
func cutKey(key string, path attrpath.Path) (prefix string, ok bool) {
	rest := key
	for _, step := range path {
		if step.Kind == attrpath.Key {
			return key, rest == step.Name
		}
		var word string
		word, rest, _ = strings.Cut(rest, ".")
		if step.Kind != attrpath.Every && word != formatStep(step) {
			return "", false
		}
	}
	if rest == "" {
		return key, true
	}
	return key[:len(key)-len(rest)-1], true
}

// formatStep returns the word of a flatmap key for a step other than *.
func formatStep(step attrpath.Step) string {
	if step.Kind == attrpath.Index {
		return strconv.Itoa(step.Index)
	}
	return step.Name
}

func getAttributeName(key string) string {
	name, _, _ := strings.Cut(key, ".")
	return name
}

func getParentKey(key string) string { return key[:max(strings.LastIndexByte(key, '.'), 0)] }

func isCountKey(key string) bool { return strings.HasSuffix(key, ".#") || strings.HasSuffix(key, ".%") }

// getRawAt returns the value at path in a raw value of the resource, or an untyped null
// if it lacks the path. It returns false if the value is unknown, is inside a set, or
// if the caller has no raw values.
func getRawAt(resource cty.Value, path attrpath.Path) (cty.Value, bool) {
	value := resource
	if value.IsNull() || path == nil {
		return value, false
	}
	for _, step := range path {
		var key cty.Value
		switch {
		case !value.IsKnown(), step.Kind == attrpath.Every:
			return value, false
		case value.IsNull():
			return cty.NullVal(cty.DynamicPseudoType), true
		case step.Kind == attrpath.Attr:
			value = value.GetAttr(step.Name)
			continue
		case step.Kind == attrpath.Index:
			key = cty.NumberIntVal(int64(step.Index))
		default:
			key = cty.StringVal(step.Name)
		}
		if value.HasIndex(key) != cty.True {
			return cty.NullVal(cty.DynamicPseudoType), true
		}
		value = value.Index(key)
	}
	return value, value.IsKnown()
}

// replaceRawAt returns raw with replacement at path, which has only attributes and indexes that raw contains.
func replaceRawAt(raw cty.Value, path attrpath.Path, replacement cty.Value) cty.Value {
	if len(path) == 0 {
		return replacement
	}
	if step := path[0]; step.Kind == attrpath.Index {
		elements := raw.AsValueSlice()
		elements[step.Index] = replaceRawAt(elements[step.Index], path[1:], replacement)
		return cty.ListVal(elements)
	}
	attributes := raw.AsValueMap()
	attributes[path[0].Name] = replaceRawAt(attributes[path[0].Name], path[1:], replacement)
	return cty.ObjectVal(attributes)
}

// getNodeAt returns the node that steps lead to from n.
func getNodeAt(n *model.Node, steps attrpath.Path) *model.Node {
	for _, step := range steps {
		if step.Kind == attrpath.Attr {
			n = n.Fields[n.FieldIndex(step.Name)]
		} else {
			n = n.ElemAt(step)
		}
	}
	return n
}

// schemaLevel is a schema that the SDK diffs, with the length of its path.
type schemaLevel struct {
	*schema.Schema
	pathLength int
}

// listSchemaLevels returns each schema that the SDK diffs on its way from the top-level attribute s to path.
func listSchemaLevels(s *schema.Schema, path attrpath.Path) (levels []schemaLevel) {
	for length := 1; s != nil; {
		levels = append(levels, schemaLevel{s, length})
		switch block := GetBlock(s); {
		case length >= len(path), s.Type == schema.TypeMap:
			// The SDK diffs the entries of a map together with the map.
			return levels
		case block == nil:
			s, length = GetElem(s), length+1
		case length+2 > len(path):
			return levels
		default:
			s, length = block.SchemaMap()[path[length+1].Name], length+2
		}
	}
	return levels
}

func toCtyPath(path attrpath.Path) (result cty.Path) {
	for _, step := range path {
		switch step.Kind {
		case attrpath.Index:
			result = result.IndexInt(step.Index)
		case attrpath.Key:
			result = result.IndexString(step.Name)
		default:
			result = result.GetAttr(step.Name)
		}
	}
	return result
}
