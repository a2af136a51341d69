package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Kind is the type of a node's values.
type Kind uint8

// The kinds. A Dynamic value is compared only by its Primitive.
const (
	Invalid Kind = iota
	String
	Number
	Bool
	Dynamic
	List
	Set
	Map
	Object
)

// Node is an attribute, a block, a field or the element type of a collection.
type Node struct {
	Kind Kind
	// Name is empty for an element.
	Name string
	// Elem is the element type of a list, set or map.
	Elem *Node
	// Fields are the fields of an object, sorted by name.
	Fields []*Node

	// Flags is what the schema says, and Equality what helpers declare.
	Flags
	Equality
	// Declarations are the helpers on this node, for [Change.Explain].
	Declarations []Declaration
	// Origin belongs to the adapter.
	Origin any

	// elementOverrides replaces Elem for the indexes and keys that have declarations of their own.
	elementOverrides map[attrpath.Step]*Node
	summary
}

// Flags describes a node as the schema and its SDK define it.
type Flags struct {
	Required, Optional bool
	// Computed means that the prior value stays if the configuration omits the attribute.
	Computed             bool
	WriteOnly, Sensitive bool
	// ForceNew means that the schema replaces the resource on any change.
	ForceNew bool
	// Removable marks a Computed nested attribute whose deletion is a change, if
	// its prior value has a field that only the configuration can set.
	Removable bool
	// Integer marks a number that has no fraction.
	Integer bool
	// Block marks a collection that Terraform represents as empty when it is omitted.
	Block bool
	// MaxItemsOne marks a list or set of at most one element.
	MaxItemsOne bool
	// MaxItems is 0 if the number of elements has no limit.
	MaxItems int
	// NullEquality selects the values that equal null.
	NullEquality NullEquality
	// StoresZeroValue means that state has the zero value if the field is omitted.
	StoresZeroValue bool
	// HasStateFunc marks a string that is converted before it is stored.
	HasStateFunc bool
	// HasCustomSuppressor marks a node whose suppressor is not from this library.
	HasCustomSuppressor bool
	// IsMapEntry marks a map key that has helpers of its own. They also apply to its absence.
	IsMapEntry bool
	// Uncompared excludes a field from the comparison of its object.
	Uncompared bool
	// UnsupportedReason, if set, says why no rule can compare this node's values.
	UnsupportedReason string
	// Default returns the value of an omitted attribute. It is nil if the schema has none.
	Default func() Value
}

// IsConfigurable reports whether a configuration can set the attribute.
func (f *Flags) IsConfigurable() bool { return f.Required || f.Optional }

// IsPrimitive reports whether n is a string, number, bool or dynamic value.
func (n *Node) IsPrimitive() bool { return n.Kind < List }

// IsCollection reports whether n is a list, set or map.
func (n *Node) IsCollection() bool { return n.Elem != nil }

// IsListOrSet reports whether n is a list or set.
func (n *Node) IsListOrSet() bool { return n.Kind == List || n.Kind == Set }

// IsObjectCollection reports whether n is a list or set of blocks or objects.
func (n *Node) IsObjectCollection() bool { return n.IsListOrSet() && n.Elem.Kind == Object }

// IsElement reports whether n is the element type of a collection, and so cannot be omitted.
func (n *Node) IsElement() bool { return n.Name == "" }

// FieldIndex returns the index of the field name in Fields, or a negative number.
func (n *Node) FieldIndex(name string) int {
	i, found := slices.BinarySearchFunc(n.Fields, name, func(field *Node, name string) int { return strings.Compare(field.Name, name) })
	if !found {
		return noIndex
	}
	return i
}

// ElemAt returns the node of the element that step selects in a collection.
func (n *Node) ElemAt(step attrpath.Step) *Node {
	if n.elementOverrides == nil { // saves hashing step
		return n.Elem
	}
	if override, ok := n.elementOverrides[step]; ok {
		return override
	}
	return n.Elem
}

// ChildAt returns the node of the item at index i in a value of n.
func (n *Node) ChildAt(i int) *Node {
	if n.Kind == Object {
		return n.Fields[i]
	}
	return n.Elem
}

// Children returns the nodes directly inside n.
func (n *Node) Children() []*Node {
	if n.Elem == nil {
		return n.Fields
	}
	return slices.AppendSeq([]*Node{n.Elem}, maps.Values(n.elementOverrides))
}

// Contains reports whether test is true for n or for any node inside it.
func (n *Node) Contains(test func(*Node) bool) bool {
	if test(n) {
		return true
	}
	if n.Elem != nil && n.elementOverrides == nil { // saves the allocation in Children
		return n.Elem.Contains(test)
	}
	return slices.ContainsFunc(n.Children(), func(child *Node) bool { return child.Contains(test) })
}

// Visit calls visit for n and then for each node inside it.
func (n *Node) Visit(visit func(*Node)) {
	n.Contains(func(n *Node) bool {
		visit(n)
		return false
	})
}

// Step returns the step that leads to n: its name, or * for an element.
func (n *Node) Step() attrpath.Step {
	if n.IsElement() {
		return attrpath.Step{Kind: attrpath.Every}
	}
	return attrpath.Step{Name: n.Name}
}

// Select returns the nodes at path, so that a helper can add declarations to them.
// An index or a key gets a node of its own. The path must be valid for n.
func (n *Node) Select(path attrpath.Path) []*Node {
	if len(path) == 0 {
		return []*Node{n}
	}
	var selected []*Node
	for _, child := range n.selectChildren(path[0]) {
		selected = append(selected, child.Select(path[1:])...)
	}
	return selected
}

func (n *Node) selectChildren(step attrpath.Step) []*Node {
	switch {
	case step.Kind == attrpath.Attr:
		return []*Node{n.Fields[n.FieldIndex(step.Name)]}
	case step.Kind == attrpath.Every, n.MaxItemsOne:
		return n.Children()
	}
	if n.elementOverrides == nil {
		n.elementOverrides = make(map[attrpath.Step]*Node)
	}
	if n.elementOverrides[step] == nil {
		n.elementOverrides[step] = n.Elem.Clone()
	}
	return []*Node{n.elementOverrides[step]}
}

// Clone returns a deep copy of n. Call [Node.Finish] on it before comparing values.
func (n *Node) Clone() *Node {
	clone := *n
	clone.Equality, clone.Declarations, clone.summary = n.clip(), slices.Clip(n.Declarations), summary{}
	if n.Elem != nil {
		clone.Elem = n.Elem.Clone()
	}
	clone.Fields, clone.elementOverrides = slices.Clone(n.Fields), maps.Clone(n.elementOverrides)
	for i, field := range clone.Fields {
		clone.Fields[i] = field.Clone()
	}
	for step, override := range clone.elementOverrides {
		clone.elementOverrides[step] = override.Clone()
	}
	return &clone
}

func newIndexStep(i int) attrpath.Step { return attrpath.Step{Kind: attrpath.Index, Index: i} }

func newKeyStep(key string) attrpath.Step { return attrpath.Step{Kind: attrpath.Key, Name: key} }
