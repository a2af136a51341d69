package audit

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// sdkSchemas maps each node but the root to the author's schema.
type sdkSchemas map[*generate.Node]*schema.Schema

var errValidatorPanics = errors.New("panic")

// addChildren adds a node to parent for each field of block.
func (schemas sdkSchemas) addChildren(parent *generate.Node, block *schema.Resource) {
	fields := block.SchemaMap()
	parent.Children = make([]*generate.Node, 0, len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		s := fields[name]
		n := parent.AddChild(&generate.Node{
			Name: name, Required: s.Required, Optional: s.Optional, Computed: s.Computed, Sensitive: s.Sensitive, WriteOnly: s.WriteOnly,
			MinItems: s.MinItems, MaxItems: s.MaxItems, Description: s.Description, HasDefaultFunc: s.DefaultFunc != nil,
		})
		schemas[n] = s
		n.SetAttributeType(getCtyType(s))
		if nested := sdkv2.GetBlock(s); nested != nil {
			schemas.addChildren(n, nested)
			continue
		}
		leaf := getLeafSchema(s)
		if leaf.Type == schema.TypeFloat {
			n.Primitive = generate.Float
		}
		// The SDK converts a Default of another Go type, and the audit does not.
		if s.Default != nil && n.IsPrimitive() && reflect.TypeOf(s.Default) == reflect.TypeOf(s.ZeroValue()) {
			n.Default, _ = gocty.ToCtyValue(s.Default, n.Type) // the types match
		}
		if hasValidator(s) || hasValidator(leaf) {
			n.Validate = func(value cty.Value) error { return validatePrimitive(n, s, value) }
		}
	}
}

// getCtyType returns the type of s. It has no attributes for a block, whose nodes describe those.
func getCtyType(s *schema.Schema) cty.Type {
	switch s.Type {
	case schema.TypeBool:
		return cty.Bool
	case schema.TypeInt, schema.TypeFloat:
		return cty.Number
	case schema.TypeList, schema.TypeSet, schema.TypeMap:
	default:
		return cty.String
	}
	element := cty.EmptyObject
	if sdkv2.GetBlock(s) == nil {
		element = getCtyType(sdkv2.GetElem(s))
	}
	return map[schema.ValueType]func(cty.Type) cty.Type{schema.TypeList: cty.List, schema.TypeSet: cty.Set, schema.TypeMap: cty.Map}[s.Type](element)
}

// getLeafSchema returns the schema of the primitives in s, which is not a block.
func getLeafSchema(s *schema.Schema) *schema.Schema {
	for sdkv2.IsCollection(s) {
		s = sdkv2.GetElem(s)
	}
	return s
}

func hasValidator(s *schema.Schema) bool { return s.ValidateFunc != nil || s.ValidateDiagFunc != nil }

// validatePrimitive calls the validator of the primitives in s and, for a map, its own.
func validatePrimitive(n *generate.Node, s *schema.Schema, primitive cty.Value) (err error) {
	value := toGoValue(primitive, n.Primitive)
	if generate.Panics(func() {
		err = callValidator(getLeafSchema(s), value)
		if err == nil && s.Type == schema.TypeMap {
			err = callValidator(s, map[string]any{n.FormatMapKey(0): value})
		}
	}) {
		return errValidatorPanics
	}
	return err
}

func callValidator(s *schema.Schema, value any) error {
	var errs []error
	if s.ValidateFunc != nil {
		_, errs = s.ValidateFunc(value, "")
	}
	if s.ValidateDiagFunc != nil {
		for _, d := range s.ValidateDiagFunc(value, sdkcty.GetAttrPath("_")) {
			if d.Severity == diag.Error {
				errs = append(errs, errors.New(d.Summary+" "+d.Detail))
			}
		}
	}
	return errors.Join(errs...)
}

// toGoValue returns a known config value in the form that d.Set takes. A number
// is an int if it has no fraction and primitive is not Float.
func toGoValue(value cty.Value, primitive generate.PrimitiveType) any {
	switch ty := value.Type(); {
	case value.IsNull():
		return nil
	case ty == cty.String:
		return value.AsString()
	case ty == cty.Bool:
		return value.True()
	case ty == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		if primitive != generate.Float && value.AsBigFloat().IsInt() {
			return int(number)
		}
		return number
	}
	elements, entries := []any{}, map[string]any{}
	for _, element := range terraform.ListElements(value) {
		converted := toGoValue(element.Value, primitive)
		elements, entries[element.Step.Name] = append(elements, converted), converted
	}
	if value.Type().IsObjectType() {
		return entries
	}
	return elements
}

// getSuppressor returns the DiffSuppressFunc of n, or else that of its elements.
func (schemas sdkSchemas) getSuppressor(n *generate.Node) schema.SchemaDiffSuppressFunc {
	for s := schemas[n]; s != nil; s, _ = s.Elem.(*schema.Schema) {
		if s.DiffSuppressFunc != nil {
			return s.DiffSuppressFunc
		}
	}
	return nil
}

func (schemas sdkSchemas) hasStateFunc(n *generate.Node) bool {
	return !n.IsBlock() && getLeafSchema(schemas[n]).StateFunc != nil
}

// buildStoredState returns the state that the SDK stores for body, a body of n, if no hook runs.
func (schemas sdkSchemas) buildStoredState(n *generate.Node, body cty.Value) cty.Value {
	state := map[string]cty.Value{}
	if n.IsRoot() {
		state["id"] = cty.StringVal(generate.PlaceholderID)
	}
	for _, child := range n.Children {
		value := generate.GetAttribute(body, child.Name)
		switch {
		case child.WriteOnly, child.Key == "id" && value.IsNull():
		case !value.IsNull() && child.IsBlock():
			blocks := generate.GetElements(value)
			for i := range blocks {
				blocks[i] = schemas.buildStoredState(child, blocks[i])
			}
			state[child.Name] = generate.NewTuple(blocks...)
		case !value.IsNull():
			state[child.Name] = applyStateFunc(schemas[child], value)
		case !child.Default.IsNull():
			state[child.Name] = applyStateFunc(schemas[child], child.Default)
		case child.IsPrimitive() && !n.IsRoot(), child.Computed && n.IsRoot():
			state[child.Name] = child.BuildEmpty()
		}
	}
	return cty.ObjectVal(state)
}

// applyStateFunc returns value, of the attribute s, as the SDK stores it.
func applyStateFunc(s *schema.Schema, value cty.Value) cty.Value {
	if elements := generate.GetElements(value); elements != nil {
		for i := range elements {
			elements[i] = applyStateFunc(sdkv2.GetElem(s), elements[i])
		}
		return generate.NewTuple(elements...)
	}
	if s.Type == schema.TypeString && s.StateFunc != nil {
		_ = generate.Panics(func() { value = cty.StringVal(s.StateFunc(value.AsString())) }) // the plan of this value shows the panic
	}
	return value
}
