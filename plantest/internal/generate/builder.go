package generate

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Builder builds values from numbered variants. Variants 0 and 1 are the two
// values of a pair. It ignores the constraints between arguments: see [Generator.Repair].
type Builder struct {
	// Target is the attribute, or the block whose strings, take their values from Pair.
	Target *Node
	Pair   Pair
}

// BuildSample returns a value for n with one element for each variant, and only required arguments.
func (n *Node) BuildSample(variants ...int) cty.Value { return Builder{}.BuildValue(n, 0, variants...) }

// BuildRequiredConfig returns a body for n with only the required arguments.
func (n *Node) BuildRequiredConfig() cty.Value { return Builder{}.buildBody(n, 0, 0) }

// BuildFullConfig returns a body for n with every argument down to depth.
func (n *Node) BuildFullConfig(depth int) cty.Value { return Builder{}.buildBody(n, 0, depth) }

// WrapPrimitive returns a value for the attribute n whose first primitive is the given one.
func (n *Node) WrapPrimitive(primitive cty.Value) cty.Value {
	pair := Pair{A: primitive}
	if n.MinItems > 1 {
		pair.B = n.ListPairs()[0].B
	}
	return Builder{n, pair}.BuildValue(n, 0, 0)
}

// BuildEmpty returns the zero value of n: "", 0, false or an empty collection.
func (n *Node) BuildEmpty() cty.Value {
	switch {
	case n.IsPrimitive():
		return n.Primitive.Zero()
	case n.IsMapAttribute():
		return cty.EmptyObjectVal
	}
	return cty.EmptyTupleVal
}

// BuildValue returns a value for n with one element for each variant. Blocks
// have their optional arguments down to depth.
func (b Builder) BuildValue(n *Node, depth int, variants ...int) cty.Value {
	for len(variants) < n.MinItems {
		variants = append(slices.Clip(variants), slices.Max(variants)+1)
	}
	if !n.IsBlock() {
		return b.buildAttribute(n, n.Type, variants)
	}
	blocks := make([]cty.Value, len(variants))
	for i, variant := range variants {
		blocks[i] = b.buildBody(n, variant, depth)
	}
	return NewTuple(blocks...)
}

func (b Builder) buildBody(n *Node, variant, depth int) cty.Value {
	body := map[string]cty.Value{}
	for _, child := range n.Children {
		minDepth := 1
		if child.IsBlock() {
			minDepth = 2
		}
		if child.IsConfigurable() && (child.Required || depth >= minDepth) {
			body[child.Name] = b.BuildValue(child, max(depth-1, 0), variant)
		}
	}
	return cty.ObjectVal(body)
}

func (b Builder) buildAttribute(n *Node, ty cty.Type, variants []int) cty.Value {
	if !ty.IsCollectionType() {
		return b.buildPrimitive(n, variants[0])
	}
	// Objects in a collection of collections have no nodes, so that collection stays empty.
	if ty.ElementType().IsObjectType() {
		variants = nil
	}
	elements, entries := make([]cty.Value, len(variants)), map[string]cty.Value{}
	for i, variant := range variants {
		elements[i] = b.buildAttribute(n, ty.ElementType(), []int{variant})
		entries[n.FormatMapKey(i)] = elements[i]
	}
	if ty.IsMapType() {
		return cty.ObjectVal(entries)
	}
	return NewTuple(elements...)
}

func (b Builder) buildPrimitive(n *Node, variant int) cty.Value {
	pair := b.Pair
	if variant > 1 || !b.appliesTo(n) {
		pairs := n.ListPairs()
		pair = pairs[variant/2%len(pairs)]
	}
	return [2]cty.Value{pair.A, pair.B}[variant%2]
}

func (b Builder) appliesTo(n *Node) bool {
	if n == b.Target {
		return true
	}
	return b.Target != nil && n.HasStrings() && n.Accepts(b.Pair.A) && n.Accepts(b.Pair.B)
}

// FormatMapKey returns the key of the map element at index. Later keys contain a
// dot, which exposes code that splits a flatmap key, unless a validator might reject that.
func (n *Node) FormatMapKey(index int) string {
	if index > 0 && n.Validate == nil {
		return "example.com/" + formatKey(index)
	}
	return formatKey(index)
}

func formatKey(index int) string { return fmt.Sprint("key", index+1) }
