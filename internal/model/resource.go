package model

import (
	"slices"
)

// Resource contains the top-level attributes that helpers and rules refer to. It
// loads each on first use, so an attribute with no declarations costs nothing.
type Resource struct {
	// Load calls Add for the attribute name, if the schema has one.
	Load func(name string)
	// Names lists every attribute that Load can add.
	Names func() []string
	// Redirects lists the attributes that are read together with another one.
	Redirects []Redirect

	attributesByName map[string]*Node
	attributes       []*Node
}

// Add makes n a top-level attribute.
func (r *Resource) Add(n *Node) {
	if r.attributesByName == nil {
		r.attributesByName = make(map[string]*Node)
	}
	r.attributesByName[n.Name] = n
	r.attributes = append(r.attributes, n)
}

// Attribute returns the top-level attribute name, or nil.
func (r *Resource) Attribute(name string) *Node {
	if r.attributesByName[name] == nil && r.Load != nil {
		r.Load(name)
	}
	return r.attributesByName[name]
}

// Attributes returns the attributes that have been loaded.
func (r *Resource) Attributes() []*Node { return r.attributes }

// LoadAll loads every attribute, and returns them as the fields of an object.
func (r *Resource) LoadAll() *Node {
	root := &Node{Kind: Object}
	for _, name := range slices.Sorted(slices.Values(r.Names())) {
		if n := r.Attribute(name); n != nil {
			root.Fields = append(root.Fields, n)
		}
	}
	return root
}

// Finish ends the declarations. Afterwards r is safe for concurrent use.
func (r *Resource) Finish() {
	// Finishing one attribute compiles its conditions, which can load others.
	for i := 0; i < len(r.attributes); i++ {
		r.attributes[i].Finish()
	}
	r.Load, r.Names = nil, func() []string { return nil }
}
