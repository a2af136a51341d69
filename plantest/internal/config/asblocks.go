package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// couldBeSDK reports whether schema has only types that the SDK can publish.
// Only then does Terraform let a list or set of objects be written as blocks.
func couldBeSDK(schema *terraform.Block) bool {
	return !schema.HasAttribute(func(a terraform.Attribute) bool {
		if a.Object != nil || !a.Type.IsCollectionType() {
			return a.Object != nil || a.Type.IsObjectType() || a.Type.IsTupleType()
		}
		element := a.Type.ElementType()
		if a.Type.IsMapType() && element.IsObjectType() {
			return true
		}
		return element.IsCollectionType() && !element.ElementType().IsPrimitiveType()
	})
}

// asWritten returns the attributes and blocks to expect in body. An attribute
// that body writes as blocks is among the blocks.
func asWritten(body hcl.Body, schema *terraform.Block) (attributes []terraform.Attribute, nested []terraform.NestedBlock) {
	nested = slices.Clip(schema.Nested)
	for _, a := range schema.Attributes {
		isListOrSet := a.Type.IsListType() || a.Type.IsSetType()
		if isListOrSet && a.Type.ElementType().IsObjectType() {
			probe, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: a.Name}}})
			if len(probe.Blocks) > 0 {
				nested = append(nested, asBlocks(a))
				continue
			}
		}
		attributes = append(attributes, a)
	}
	return attributes, nested
}

func asBlocks(a terraform.Attribute) terraform.NestedBlock {
	var fields []terraform.Attribute
	for name, ty := range a.Type.ElementType().AttributeTypes() {
		fields = append(fields, terraform.Attribute{Name: name, Type: ty, Optional: true})
	}
	n := terraform.NestedBlock{Block: terraform.NewBlock(fields, nil), Name: a.Name, Nesting: terraform.NestingList}
	if a.Type.IsSetType() {
		n.Nesting = terraform.NestingSet
	}
	return n
}
