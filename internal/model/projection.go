package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// A projection is a shallow copy of a finished node that compares fewer fields.

// filterFields returns the projection of the object n on the fields that include selects.
func (n *Node) filterFields(include func(fieldIndex int) bool) *Node {
	projection := *n
	projection.compared = slices.DeleteFunc(slices.Clone(n.compared), func(i int) bool { return !include(i) })
	return &projection
}

// projectKey returns the projection of the elements of the collection n on their key.
func (n *Node) projectKey() *Node {
	return n.Elem.filterFields(func(i int) bool { return slices.Contains(n.Key, i) })
}

// projectArguments returns the projection of n that excludes, at any depth, the fields that the server can choose.
func (n *Node) projectArguments() *Node {
	projection := n.filterFields(func(i int) bool { return !n.Fields[i].isComputedWithoutDefault() })
	projection.Fields = slices.Clone(n.Fields)
	for _, i := range projection.compared {
		projection.Fields[i] = n.Fields[i].projectArguments()
	}
	if n.Elem != nil {
		projection.Elem = n.Elem.projectArguments()
	}
	return projection
}

// isComputedWithoutDefault excludes attributes with a default, which the framework also marks Computed.
func (n *Node) isComputedWithoutDefault() bool { return n.Computed && n.Default == nil }

// projectPaths returns the projection of n on paths. A node that isAtomic selects is compared in full.
func (n *Node) projectPaths(paths []attrpath.Path, isAtomic func(*Node) bool) *Node {
	if isAtomic(n) || containsEmptyPath(paths) {
		return n
	}
	getSuffixes := func(fieldName string) (suffixes []attrpath.Path) {
		for _, path := range paths {
			if n.Kind != Object || path[0].Name == fieldName {
				suffixes = append(suffixes, path[1:])
			}
		}
		return suffixes
	}
	projection := n.filterFields(func(i int) bool { return getSuffixes(n.Fields[i].Name) != nil })
	projection.Fields = slices.Clone(n.Fields)
	for _, i := range projection.compared {
		projection.Fields[i] = n.Fields[i].projectPaths(getSuffixes(n.Fields[i].Name), isAtomic)
	}
	if n.Elem != nil {
		projection.Elem = n.Elem.projectPaths(getSuffixes(""), isAtomic)
	}
	return projection
}

func containsEmptyPath(paths []attrpath.Path) bool {
	return slices.ContainsFunc(paths, func(path attrpath.Path) bool { return len(path) == 0 })
}
