package model

import (
	"fmt"
	"slices"

	"github.com/agext/levenshtein"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Target is an author's path, validated against the schema.
type Target struct {
	Path attrpath.Path
	// Chain contains the node at each step of Path.
	Chain []*Node
	// RulePaths contains all paths that the same rule compares, including Path.
	RulePaths []attrpath.Path
}

// Node returns the node at the end of the path.
func (t Target) Node() *Node { return t.Chain[len(t.Chain)-1] }

// IsSensitive reports whether the target is, or is inside, a sensitive attribute.
func (t Target) IsSensitive() bool {
	return slices.ContainsFunc(t.Chain, func(n *Node) bool { return n.Sensitive })
}

// Resolve validates a path that starts at the resource.
func (r *Resource) Resolve(path attrpath.Path) (Target, error) {
	top := r.Attribute(path[0].Name)
	if top == nil || path[0].Kind != attrpath.Attr {
		// The path is invalid, and the error suggests one of the other attributes.
		return r.LoadAll().Resolve(path)
	}
	return (&Node{Kind: Object, Fields: []*Node{top}}).Resolve(path)
}

// Resolve validates a path that starts at n.
func (n *Node) Resolve(path attrpath.Path) (Target, error) {
	chain := make([]*Node, len(path))
	for i, step := range path {
		var err error
		if n.Kind == Object {
			n, err = n.resolveField(step)
		} else {
			n, err = n.resolveElement(path[:i], step)
		}
		if err != nil {
			return Target{Path: path}, fmt.Errorf("path %q: %w", path, err)
		}
		chain[i] = n
	}
	return Target{Path: path, Chain: chain}, nil
}

func (n *Node) resolveField(step attrpath.Step) (*Node, error) {
	if step.Kind != attrpath.Attr {
		return nil, fmt.Errorf("expected an attribute name, got %s", attrpath.Path{step})
	}
	if i := n.FieldIndex(step.Name); i != noIndex {
		return n.Fields[i], nil
	}
	if nested := n.findField(step.Name); nested != nil {
		return nil, fmt.Errorf("there is no attribute %q here; write its whole path, %s", step.Name, nested)
	}
	if len(n.Fields) == 0 {
		return nil, fmt.Errorf("there is no attribute %q", step.Name)
	}
	nearest := slices.MinFunc(n.Fields, func(a, b *Node) int {
		return levenshtein.Distance(step.Name, a.Name, nil) - levenshtein.Distance(step.Name, b.Name, nil)
	})
	return nil, fmt.Errorf("there is no attribute %q; the nearest is %q", step.Name, nearest.Name)
}

// findField returns the path from n to a field called name at any depth, or nil.
func (n *Node) findField(name string) attrpath.Path {
	if n.FieldIndex(name) != noIndex {
		return attrpath.Path{{Name: name}}
	}
	for _, child := range n.Children() {
		if suffix := child.findField(name); suffix != nil {
			return append(attrpath.Path{child.Step()}, suffix...)
		}
	}
	return nil
}

func (n *Node) resolveElement(prefix attrpath.Path, step attrpath.Step) (*Node, error) {
	switch {
	case !n.IsCollection():
		return nil, fmt.Errorf("%s is a primitive and has no attributes or elements", prefix)
	case step.Kind == attrpath.Every:
	case n.Kind == Set:
		return nil, fmt.Errorf("%s is a set, which has no order; write %[1]s.*", prefix)
	case n.Kind == Map && step.Kind != attrpath.Key:
		return nil, fmt.Errorf(`%s is a map; write %[1]s["key"] or %[1]s.*`, prefix)
	case n.Kind == List && step.Kind != attrpath.Index:
		return nil, fmt.Errorf("%s is a list; write %[1]s.0 or %[1]s.*", prefix)
	case n.Kind == List && n.MaxItems > 0 && step.Index >= n.MaxItems:
		return nil, fmt.Errorf("%s has MaxItems %d, and is counted from 0", prefix, n.MaxItems)
	}
	return n.ElemAt(step), nil
}
