package generate

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// BuildTree returns the nodes of a published schema. They have no validators
// until [Node.SetRemoteValidator] is called.
func BuildTree(schema *terraform.Block) *Node {
	root := NewRoot()
	root.addChildren(schema)
	return root
}

func (n *Node) addChildren(schema *terraform.Block) {
	n.Children = []*Node{}
	for _, a := range schema.Attributes {
		child := n.AddChild(&Node{
			Name: a.Name, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Sensitive: a.Sensitive || n.Sensitive, WriteOnly: a.WriteOnly, AttributeSyntax: true,
		})
		if a.Object != nil {
			child.setBlockType(a.Type, a.Object.Block)
		} else if fields := describeObjectType(a.Type); fields != nil {
			child.PlainObject = true
			child.setBlockType(a.Type, fields)
		} else {
			child.SetAttributeType(a.Type)
		}
	}
	for _, b := range schema.Nested {
		child := n.AddChild(&Node{Name: b.Name, Required: b.MinItems > 0, Optional: b.MinItems == 0, MinItems: b.MinItems, MaxItems: b.MaxItems})
		child.setBlockType(b.TypeOf(b.Type), b.Block)
	}
	slices.SortFunc(n.Children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
}

func (n *Node) setBlockType(ty cty.Type, body *terraform.Block) {
	n.Kind = getKind(ty)
	if n.Kind == Single {
		n.MaxItems = 1
	}
	n.addChildren(body)
}

// SetAttributeType sets Type, Kind and Primitive. A number is an Int, because an
// attribute that accepts fractions accepts integers too.
func (n *Node) SetAttributeType(ty cty.Type) {
	n.Type, n.Kind = ty, getKind(ty)
	for ty.IsCollectionType() {
		ty = ty.ElementType()
	}
	switch {
	case ty.Equals(cty.Number):
		n.Primitive = Int
	case ty.Equals(cty.Bool):
		n.Primitive = Bool
	}
}

func getKind(ty cty.Type) Kind {
	switch {
	case ty.IsListType():
		return List
	case ty.IsSetType():
		return Set
	case ty.IsMapType():
		return Map
	case ty.IsObjectType():
		return Single
	}
	return Primitive
}

// describeObjectType returns the fields of ty if it is an object or a collection of objects.
func describeObjectType(ty cty.Type) *terraform.Block {
	if ty.IsCollectionType() {
		ty = ty.ElementType()
	}
	if !ty.IsObjectType() {
		return nil
	}
	var fields []terraform.Attribute
	for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
		fields = append(fields, terraform.Attribute{Name: name, Type: ty.AttributeType(name), Required: true})
	}
	return terraform.NewBlock(fields, nil)
}

// SetRemoteValidator makes validate the validator of each argument in n.
func (n *Node) SetRemoteValidator(validate func(leaf *Node, value cty.Value) error) {
	for _, leaf := range n.ListLeaves() {
		leaf.ValidatesRemotely = true
		leaf.Validate = func(value cty.Value) error { return validate(leaf, value) }
	}
}

// RemoveSDKTimeouts removes the timeouts block from the root of an SDKv2 resource.
// The SDK parses that block itself, so no provider code sees it.
func (n *Node) RemoveSDKTimeouts() {
	id := n.GetChild("id")
	if id == nil || !id.Optional || !id.Computed { // SDKv2 always publishes id in this way
		return
	}
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool {
		return child.Name == "timeouts" && child.Kind == Single && !child.AttributeSyntax
	})
}
