package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Null is the value of an argument that is not set, and the config or state of
// a resource that does not exist.
var Null = terraform.Absent

type unknownMark struct{}

// MarkUnknown returns value as a value that is unknown until apply.
func MarkUnknown(value cty.Value) cty.Value { return value.Mark(unknownMark{}) }

// ResolveUnknowns returns config as it is at apply.
func ResolveUnknowns(config cty.Value) cty.Value {
	if !config.ContainsMarked() {
		return config
	}
	resolved, _ := config.UnmarkDeep()
	return resolved
}

// GetAttribute returns the attribute of body with that name, or Null.
func GetAttribute(body cty.Value, name string) cty.Value {
	body, _ = body.Unmark()
	if body.IsNull() || !body.Type().HasAttribute(name) {
		return Null
	}
	return body.GetAttr(name)
}

// SetAttribute returns body with the attribute set to value, or removed if value is null.
func SetAttribute(body cty.Value, name string, value cty.Value) cty.Value {
	attributes := body.AsValueMap()
	if attributes == nil {
		attributes = map[string]cty.Value{}
	}
	attributes[name] = value
	if value.IsNull() {
		delete(attributes, name)
	}
	return cty.ObjectVal(attributes)
}

// GetElements returns the elements of a list, a set or a block. It is nil for any other value.
func GetElements(value cty.Value) []cty.Value {
	value, _ = value.Unmark()
	if value.IsNull() || !value.Type().IsTupleType() {
		return nil
	}
	return value.AsValueSlice()
}

// NewTuple returns a list, a set or blocks with those elements.
func NewTuple(elements ...cty.Value) cty.Value { return cty.TupleVal(elements) }

// Get returns the value of n in config, following the first block of each name.
func (n *Node) Get(config cty.Value) cty.Value {
	if n.Parent.IsRoot() {
		return GetAttribute(config, n.Name)
	}
	blocks := GetElements(n.Parent.Get(config))
	if len(blocks) == 0 {
		return Null
	}
	return GetAttribute(blocks[0], n.Name)
}

// IsSetIn reports whether config sets n.
func (n *Node) IsSetIn(config cty.Value) bool { return !n.Get(config).IsNull() }

// Set returns config with n set to value in the first enclosing block, and in
// each other one that lacks n. It adds missing blocks. A null value removes n.
func (n *Node) Set(config, value cty.Value) cty.Value {
	return setInBody(config, n.ListAncestry(), value, true)
}

// SetPrimitive is Set with a value whose first primitive is the given one.
func (n *Node) SetPrimitive(config, primitive cty.Value) cty.Value {
	return n.Set(config, n.WrapPrimitive(primitive))
}

func setInBody(body cty.Value, ancestry []*Node, value cty.Value, isFirst bool) cty.Value {
	body, marks := body.Unmark()
	n := ancestry[0]
	current := GetAttribute(body, n.Name)
	switch {
	case current.IsNull() && value.IsNull():
	case len(ancestry) > 1:
		if current.IsNull() {
			current = n.BuildSample(0)
		}
		blocks := GetElements(current)
		for i := range blocks {
			blocks[i] = setInBody(blocks[i], ancestry[1:], value, isFirst && i == 0)
		}
		body = SetAttribute(body, n.Name, NewTuple(blocks...).WithSameMarks(current))
	case isFirst, current.IsNull(), value.IsNull():
		body = SetAttribute(body, n.Name, value)
	}
	return body.WithMarks(marks)
}

// AppendElement returns config with the first element that n has in other appended to n.
func (n *Node) AppendElement(config, other cty.Value) cty.Value {
	return n.Set(config, NewTuple(append(GetElements(n.Get(config)), GetElements(n.Get(other))[0])...))
}

// ListConfigured returns the descendants of n that are set in any of bodies, each
// block before its children.
func (n *Node) ListConfigured(bodies ...cty.Value) (configured []*Node) {
	for _, child := range n.Children {
		var blocks []cty.Value
		isSet := false
		for _, body := range bodies {
			value := GetAttribute(body, child.Name)
			isSet = isSet || !value.IsNull()
			if child.IsBlock() {
				blocks = slices.Concat(blocks, GetElements(value))
			}
		}
		if isSet {
			configured = append(append(configured, child), child.ListConfigured(blocks...)...)
		}
	}
	return configured
}
