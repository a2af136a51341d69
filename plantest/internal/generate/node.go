package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Kind is the outermost structure of a node's value.
type Kind int

// The kinds. Single is a block whose value is one object.
const (
	Primitive Kind = iota
	List
	Set
	Map
	Single
)

// PrimitiveType is the type of the primitives in an attribute.
type PrimitiveType int

// The primitive types.
const (
	String PrimitiveType = iota
	Int
	Float
	Bool
)

// Zero returns "", 0 or false.
func (t PrimitiveType) Zero() cty.Value {
	switch t {
	case String:
		return cty.StringVal("")
	case Bool:
		return cty.False
	}
	return cty.Zero
}

// Node is an attribute or a block of a resource. The root is a block with no
// name. An attribute that contains objects counts as a block.
type Node struct {
	Name     string
	Path     attrpath.Path
	Key      string // the flatmap key in the first element of each block, as in ConflictsWith
	Parent   *Node
	Children []*Node // sorted by name; nil unless the node is a block

	Kind      Kind
	Primitive PrimitiveType
	Type      cty.Type // of an attribute; unset for a block

	Required, Optional, Computed bool
	Sensitive, WriteOnly         bool
	MinItems, MaxItems           int
	Description                  string

	// AttributeSyntax is true if the node is written name = value.
	AttributeSyntax bool
	// PlainObject is true for an attribute of an object type. Its fields have no
	// flags in the schema, and a config must set all of them.
	PlainObject bool

	// Default is the static default, if it is known.
	Default cty.Value
	// HasDefaultFunc is true if the default is computed, possibly from the environment.
	HasDefaultFunc bool

	// Validate checks one primitive of the attribute. It is nil if there is no validator.
	Validate func(cty.Value) error
	// ValidatesRemotely is true if each call of Validate is a request to a server.
	ValidatesRemotely bool

	validValues *validValues // computed on first use
	// placeholderIndex selects the placeholder for a computed string, once the
	// provider has rejected the first.
	placeholderIndex int
}

// NewRoot returns the root of an empty tree.
func NewRoot() *Node {
	return &Node{Kind: Single, Children: []*Node{}}
}

// AddChild appends child to n, and sets its Parent, Path and Key.
func (n *Node) AddChild(child *Node) *Node {
	child.Parent, child.Key, child.Path = n, child.Name, n.Path
	if !n.IsRoot() {
		child.Key = n.Key + ".0." + child.Name
	}
	switch {
	case n.Kind == Single:
	case n.Kind == List && n.MaxItems == 1:
		child.Path = n.Path.With(attrpath.Step{Kind: attrpath.Index})
	default:
		child.Path = n.Path.With(attrpath.Step{Kind: attrpath.Every})
	}
	child.Path = child.Path.With(terraform.AttributeStep(child.Name))
	n.Children = append(n.Children, child)
	return child
}

// IsRoot reports whether n is the resource itself.
func (n *Node) IsRoot() bool { return n.Parent == nil }

// IsBlock reports whether the value of n is made of objects that its children describe.
func (n *Node) IsBlock() bool { return n.Children != nil }

// IsPrimitive reports whether n is a single string, number or bool.
func (n *Node) IsPrimitive() bool { return n.Kind == Primitive }

// IsMapAttribute reports whether n is a map of anything but objects.
func (n *Node) IsMapAttribute() bool { return n.Kind == Map && !n.IsBlock() }

// HasStrings reports whether n is a string or a collection of strings.
func (n *Node) HasStrings() bool { return !n.IsBlock() && n.Primitive == String }

// IsID reports whether n is the computed id. SDKv2 publishes it as optional, but no config sets it.
func (n *Node) IsID() bool { return n.Key == "id" && n.Computed }

// IsConfigurable reports whether a config can set n, given that it sets the parent.
func (n *Node) IsConfigurable() bool {
	if n.IsID() {
		return false
	}
	return n.Required || n.Optional
}

// AllowsMultiple reports whether a config can give n two elements.
func (n *Node) AllowsMultiple() bool { return n.Kind != Primitive && n.MaxItems != 1 }

// ListAncestry returns the blocks around n, outermost first, and then n. It omits the root.
func (n *Node) ListAncestry() (ancestry []*Node) {
	for ; !n.IsRoot(); n = n.Parent {
		ancestry = append(ancestry, n)
	}
	slices.Reverse(ancestry)
	return ancestry
}

// Contains reports whether other is n or a descendant of n.
func (n *Node) Contains(other *Node) bool {
	for ; other != nil; other = other.Parent {
		if other == n {
			return true
		}
	}
	return false
}

// IsInSet reports whether n is a set or a descendant of one.
func (n *Node) IsInSet() bool {
	return slices.ContainsFunc(n.ListAncestry(), func(n *Node) bool { return n.Kind == Set })
}

// ListArguments returns the configurable descendants of n, each block before its children.
func (n *Node) ListArguments() (arguments []*Node) {
	for _, child := range n.Children {
		if child.IsConfigurable() {
			arguments = append(append(arguments, child), child.ListArguments()...)
		}
	}
	return arguments
}

// ListLeaves returns the configurable attributes at any depth in n, or n if it is an attribute.
func (n *Node) ListLeaves() []*Node {
	if !n.IsBlock() {
		return []*Node{n}
	}
	return slices.DeleteFunc(n.ListArguments(), (*Node).IsBlock)
}

// GetChild returns the child with that name, or nil.
func (n *Node) GetChild(name string) *Node {
	for _, child := range n.Children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// Resolve returns the innermost node on path.
func (n *Node) Resolve(path attrpath.Path) *Node {
	for _, step := range path {
		if step.Kind != attrpath.Attr {
			continue
		}
		child := n.GetChild(step.Name)
		if child == nil {
			break
		}
		n = child
	}
	return n
}

// CollectValues returns the value of n in each enclosing block of resource,
// which is a value of the schema's type.
func (n *Node) CollectValues(resource cty.Value) (values []cty.Value) {
	if n.IsRoot() {
		return []cty.Value{resource}
	}
	for _, object := range n.Parent.CollectObjects(resource) {
		if value, ok := terraform.GetPath(object, terraform.AttributeStep(n.Name)); ok {
			values = append(values, value)
		}
	}
	return values
}

// CollectObjects returns each known object of the block n in resource.
func (n *Node) CollectObjects(resource cty.Value) (objects []cty.Value) {
	for _, value := range n.CollectValues(resource) {
		if n.Kind == Single {
			objects = append(objects, value)
			continue
		}
		for _, element := range terraform.ListElements(value) {
			objects = append(objects, element.Value)
		}
	}
	return slices.DeleteFunc(objects, func(object cty.Value) bool { return !terraform.IsKnownNonNull(object) })
}
