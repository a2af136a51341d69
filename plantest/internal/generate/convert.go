package generate

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Convert returns a config or a state as a value of the schema's type, without
// the cost of parsing HCL. It ignores attributes that the schema lacks.
func Convert(body cty.Value, schema *terraform.Block) (cty.Value, error) {
	if body.IsMarked() {
		return cty.UnknownVal(schema.Type), nil
	}
	attributes := make(map[string]cty.Value, len(schema.Attributes)+len(schema.Nested))
	for _, a := range schema.Attributes {
		value, err := convertValue(GetAttribute(body, a.Name), a.Type)
		if err != nil {
			return Null, fmt.Errorf("inappropriate value for attribute %q: %w", a.Name, err)
		}
		attributes[a.Name] = value
	}
	for _, nested := range schema.Nested {
		value, err := convertBlocks(GetAttribute(body, nested.Name), nested)
		if err != nil {
			return Null, err
		}
		attributes[nested.Name] = value
	}
	return cty.ObjectVal(attributes), nil
}

func convertBlocks(value cty.Value, nested terraform.NestedBlock) (cty.Value, error) {
	if value.IsMarked() {
		return cty.UnknownVal(nested.CollectBlocks(nil).Type()), nil
	}
	switch {
	case value.IsNull():
	case nested.Nesting == terraform.NestingMap:
		value = assignKeys(value)
	case value.Type().IsObjectType(): // a single block in a state
		value = NewTuple(value)
	}
	blocks := terraform.ListElements(value)
	if nested.IsSingle() && len(blocks) > 1 {
		return Null, fmt.Errorf("expected at most 1 %s block, got %d", nested.Name, len(blocks))
	}
	for i := range blocks {
		var err error
		blocks[i].Value, err = Convert(blocks[i].Value, nested.Block)
		if err != nil {
			return Null, err
		}
	}
	return nested.CollectBlocks(blocks), nil
}

// assignKeys turns a tuple of blocks into the object that a map of blocks is written as.
func assignKeys(value cty.Value) cty.Value {
	if !value.Type().IsTupleType() {
		return value
	}
	blocks := map[string]cty.Value{}
	for i, block := range value.AsValueSlice() {
		blocks[formatKey(i)] = block
	}
	return cty.ObjectVal(blocks)
}

func convertValue(value cty.Value, ty cty.Type) (cty.Value, error) {
	switch {
	case value.IsMarked():
		return cty.UnknownVal(ty), nil
	case value.IsNull():
		return cty.NullVal(ty), nil
	case value.Type().IsPrimitiveType(), ty.IsPrimitiveType(), ty.IsTupleType(), ty.Equals(cty.DynamicPseudoType):
		return convert.Convert(ResolveUnknowns(value), ty)
	case ty.IsObjectType():
		return convertObject(value, ty)
	case ty.IsMapType():
		value = assignKeys(value)
	}
	elements := make([]cty.Value, 0, value.LengthInt())
	entries := map[string]cty.Value{}
	for _, element := range terraform.ListElements(value) {
		converted, err := convertValue(element.Value, ty.ElementType())
		if err != nil {
			return Null, err
		}
		elements, entries[element.Step.Name] = append(elements, converted), converted
	}
	if ty.IsMapType() {
		return convert.Convert(cty.ObjectVal(entries), ty)
	}
	return convert.Convert(NewTuple(elements...), ty)
}

func convertObject(value cty.Value, ty cty.Type) (cty.Value, error) {
	if value.Type().IsTupleType() {
		blocks := value.AsValueSlice()
		switch len(blocks) {
		case 0:
			return cty.NullVal(ty), nil
		case 1:
			return convertValue(blocks[0], ty)
		}
		return Null, fmt.Errorf("expected at most 1 object, got %d", len(blocks))
	}
	attributes := make(map[string]cty.Value, len(ty.AttributeTypes()))
	for name, attributeType := range ty.AttributeTypes() {
		attribute, err := convertValue(GetAttribute(value, name), attributeType)
		if err != nil {
			return Null, err
		}
		attributes[name] = attribute
	}
	return cty.ObjectVal(attributes), nil
}
