package terraform

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

// ConvertSchema converts a protocol schema. A nil schema is an empty block.
func ConvertSchema(s *tfprotov6.Schema) *Block {
	if s == nil {
		return NewBlock(nil, nil)
	}
	return convertBlock(s.Block)
}

func convertBlock(b *tfprotov6.SchemaBlock) *Block {
	if b == nil {
		return NewBlock(nil, nil)
	}
	nested := make([]NestedBlock, len(b.BlockTypes))
	for i, n := range b.BlockTypes {
		nested[i] = NestedBlock{
			Block: convertBlock(n.Block), Name: n.TypeName, Nesting: n.Nesting,
			MinItems: int(n.MinItems), MaxItems: int(n.MaxItems),
		}
	}
	return NewBlock(convertAttributes(b.Attributes), nested)
}

var objectNestings = map[tfprotov6.SchemaObjectNestingMode]tfprotov6.SchemaNestedBlockNestingMode{
	tfprotov6.SchemaObjectNestingModeSingle: NestingSingle,
	tfprotov6.SchemaObjectNestingModeList:   NestingList,
	tfprotov6.SchemaObjectNestingModeSet:    NestingSet,
	tfprotov6.SchemaObjectNestingModeMap:    NestingMap,
}

func convertAttributes(protocolAttributes []*tfprotov6.SchemaAttribute) []Attribute {
	attributes := make([]Attribute, len(protocolAttributes))
	for i, a := range protocolAttributes {
		attributes[i] = Attribute{
			Name: a.Name, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Sensitive: a.Sensitive, WriteOnly: a.WriteOnly,
		}
		if a.NestedType == nil {
			attributes[i].Type = convertType(a.Type)
			continue
		}
		object := &NestedBlock{Block: NewBlock(convertAttributes(a.NestedType.Attributes), nil), Name: a.Name, Nesting: objectNestings[a.NestedType.Nesting]}
		attributes[i].Object, attributes[i].Type = object, object.TypeOf(object.Type)
	}
	return attributes
}

// convertIdentitySchema converts an identity schema to the block that an import configures.
func convertIdentitySchema(s *tfprotov6.ResourceIdentitySchema) *Block {
	attributes := make([]Attribute, len(s.IdentityAttributes))
	for i, a := range s.IdentityAttributes {
		attributes[i] = Attribute{Name: a.Name, Type: convertType(a.Type), Required: a.RequiredForImport, Optional: !a.RequiredForImport}
	}
	return NewBlock(attributes, nil)
}

func convertType(t tftypes.Type) cty.Type {
	switch t := t.(type) {
	case tftypes.List:
		return cty.List(convertType(t.ElementType))
	case tftypes.Set:
		return cty.Set(convertType(t.ElementType))
	case tftypes.Map:
		return cty.Map(convertType(t.ElementType))
	case tftypes.Tuple:
		elements := make([]cty.Type, len(t.ElementTypes))
		for i, element := range t.ElementTypes {
			elements[i] = convertType(element)
		}
		return cty.Tuple(elements)
	case tftypes.Object:
		fields := make(map[string]cty.Type, len(t.AttributeTypes))
		for name, field := range t.AttributeTypes {
			fields[name] = convertType(field)
		}
		return cty.Object(fields)
	}
	switch {
	case t.Is(tftypes.String):
		return cty.String
	case t.Is(tftypes.Number):
		return cty.Number
	case t.Is(tftypes.Bool):
		return cty.Bool
	}
	return cty.DynamicPseudoType
}
