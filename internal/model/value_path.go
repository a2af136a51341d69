package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// StepAt returns the step to item, which is at index i in a value of n.
func (n *Node) StepAt(i int, item Value) attrpath.Step {
	switch n.Kind {
	case Object:
		return n.Fields[i].Step()
	case Map:
		return newKeyStep(item.Key)
	}
	return newIndexStep(i)
}

// FindItem returns the index of the item that step selects in v, a value of n. It may be out of range.
func (n *Node) FindItem(v Value, step attrpath.Step) int {
	switch step.Kind {
	case attrpath.Attr:
		return n.FieldIndex(step.Name)
	case attrpath.Key:
		return v.FindKey(step.Name)
	}
	return step.Index
}

// GetAt returns the value at path, which has no *, in v, a value of n. It is null if v lacks the path.
func (n *Node) GetAt(v Value, path attrpath.Path) Value {
	for _, step := range path {
		i := n.FindItem(v, step)
		n, v = n.ChildAt(i), v.At(i)
	}
	return v
}

// SetAt returns a copy of v that has value at path. If v lacks the path, it returns v.
func (n *Node) SetAt(v Value, path attrpath.Path, value Value) Value {
	if len(path) == 0 {
		return value.WithKey(v.Key)
	}
	i := n.FindItem(v, path[0])
	if i < 0 || i >= len(v.Items) {
		return v
	}
	v.Items = slices.Clone(v.Items)
	v.Items[i] = n.ChildAt(i).SetAt(v.Items[i], path[1:], value)
	return v
}
