package terraform

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Block describes the body of a resource, of a provider or of a nested block.
type Block struct {
	Attributes []Attribute
	Nested     []NestedBlock
	Type       cty.Type // of the object that the body decodes to
}

// Attribute describes one name = value in a body.
type Attribute struct {
	Name                         string
	Type                         cty.Type
	Required, Optional, Computed bool
	Sensitive, WriteOnly         bool
	Object                       *NestedBlock // the objects of a nested attribute; nil for other attributes
}

// NestedBlock describes the blocks of one name in a body, or the objects in a
// nested attribute.
type NestedBlock struct {
	*Block
	Name               string
	Nesting            tfprotov6.SchemaNestedBlockNestingMode
	MinItems, MaxItems int
}

// The nesting modes of blocks and nested attributes.
const (
	NestingSingle = tfprotov6.SchemaNestedBlockNestingModeSingle
	NestingGroup  = tfprotov6.SchemaNestedBlockNestingModeGroup
	NestingList   = tfprotov6.SchemaNestedBlockNestingModeList
	NestingSet    = tfprotov6.SchemaNestedBlockNestingModeSet
	NestingMap    = tfprotov6.SchemaNestedBlockNestingModeMap
)

// NewBlock returns a block with its implied type.
func NewBlock(attributes []Attribute, nested []NestedBlock) *Block {
	types := make(map[string]cty.Type, len(attributes)+len(nested))
	for _, a := range attributes {
		types[a.Name] = a.Type
	}
	for _, n := range nested {
		types[n.Name] = n.TypeOf(n.Type)
		if n.hasDynamicType() {
			types[n.Name] = cty.DynamicPseudoType
		}
	}
	return &Block{Attributes: attributes, Nested: nested, Type: cty.Object(types)}
}

// TypeOf returns the type of n's value if each object in it has the given type.
func (n NestedBlock) TypeOf(object cty.Type) cty.Type {
	switch n.Nesting {
	case NestingList:
		return cty.List(object)
	case NestingSet:
		return cty.Set(object)
	case NestingMap:
		return cty.Map(object)
	}
	return object
}

// IsSingle reports whether the value of n is one object and not a collection.
func (n NestedBlock) IsSingle() bool {
	return n.Nesting == NestingSingle || n.Nesting == NestingGroup
}

// hasDynamicType reports whether the blocks of n can differ in type. Terraform
// stores such blocks in a tuple or an object instead of a list or a map.
func (n NestedBlock) hasDynamicType() bool {
	isListOrMap := n.Nesting == NestingList || n.Nesting == NestingMap
	return isListOrMap && n.Type.HasDynamicTypes()
}

// HasAttribute reports whether any attribute at any depth satisfies predicate.
func (b *Block) HasAttribute(predicate func(Attribute) bool) bool {
	for _, a := range b.Attributes {
		if predicate(a) {
			return true
		}
		if a.Object != nil && a.Object.HasAttribute(predicate) {
			return true
		}
	}
	return slices.ContainsFunc(b.Nested, func(n NestedBlock) bool { return n.HasAttribute(predicate) })
}

// AttributeAt returns the innermost attribute that path leads to or into, and
// false if path ends at a block. An attribute inside a sensitive one is sensitive.
func (b *Block) AttributeAt(path attrpath.Path) (found Attribute, ok bool) {
	for _, step := range path {
		if step.Kind != attrpath.Attr {
			continue
		}
		if i := slices.IndexFunc(b.Attributes, func(a Attribute) bool { return a.Name == step.Name }); i >= 0 {
			inSensitive := found.Sensitive
			found, ok = b.Attributes[i], true
			found.Sensitive = found.Sensitive || inSensitive
			if found.Object == nil {
				break
			}
			b = found.Object.Block
		} else if i := slices.IndexFunc(b.Nested, func(n NestedBlock) bool { return n.Name == step.Name }); i >= 0 {
			b = b.Nested[i].Block
		}
	}
	return found, ok
}

// MarkSensitive marks the attributes that contain, or are contained in, each path.
// A path has attribute names only.
func (b *Block) MarkSensitive(paths ...attrpath.Path) {
	for _, path := range paths {
		remaining := path[min(1, len(path)):]
		for i, a := range b.Attributes {
			switch {
			case len(path) > 0 && a.Name != path[0].Name:
			case len(remaining) > 0 && a.Object != nil:
				a.Object.MarkSensitive(remaining)
			default:
				b.Attributes[i].Sensitive = true
			}
		}
		for _, n := range b.Nested {
			if len(path) == 0 || n.Name == path[0].Name {
				n.MarkSensitive(remaining)
			}
		}
	}
}
