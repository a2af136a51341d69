package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Edit is a change that a user could make to one argument.
type Edit struct {
	Before, After cty.Value // configs; Before is null if the resource is created
	Description   string    // completes "when ..."
	Effect        Effect
	Flags         EditFlags
}

// Effect is what a correct plan for an edit must show.
type Effect int

// The effects.
const (
	OtherEffect Effect = iota
	CreatesValue
	DeletesValue
	MakesUnknown
)

// EditFlags says how widely an edit is worth trying. An edit with no flags
// matters only to an SDKv2 suppressor, with one format of value.
type EditFlags int

const (
	// AnyHook marks an edit that any hook of any provider may get wrong.
	AnyHook EditFlags = 1 << iota
	// EveryFormat marks an edit that a suppressor may get wrong for only some formats of value.
	EveryFormat
)

// The descriptions that checks refer to.
const (
	ValueChanges   = "the value changes"
	ElementsSwap   = "the elements are reordered"
	Representation = "the value changes to an equivalent representation"
)

// EditValues are the values that an argument is changed between. All but First may be null.
type EditValues struct {
	First, Second  cty.Value
	Both, Reversed cty.Value // with the elements of First and of Second
}

// ListEdits returns the edits that a user could make to n in config. Their order
// depends only on n and on which of the values are null.
func ListEdits(n *Node, config cty.Value, v EditValues) (edits []Edit) {
	set := func(value cty.Value) cty.Value { return n.Set(config, value) }
	add := func(description string, effect Effect, flags EditFlags, before, after cty.Value) {
		edits = append(edits, Edit{before, after, description, effect, flags})
	}
	first, absent, empty := set(v.First), set(Null), set(n.BuildEmpty())

	add("the resource is created", CreatesValue, AnyHook|EveryFormat, Null, first)
	if !v.Both.IsNull() {
		add("the resource is created", CreatesValue, 0, Null, set(v.Both))
	}
	if n.CanBeEmpty() {
		add("the argument is empty", OtherEffect, AnyHook, Null, empty)
	}
	if !v.Second.IsNull() {
		add(ValueChanges, OtherEffect, AnyHook|EveryFormat, first, set(v.Second))
		if n.isDirectional() {
			add(ValueChanges, OtherEffect, AnyHook, set(v.Second), first)
		}
	}
	if n.Optional {
		add("the argument is deleted", DeletesValue, AnyHook|EveryFormat, first, absent)
		if !v.Both.IsNull() {
			add("the argument is deleted", DeletesValue, 0, set(v.Both), absent)
		}
		add("the argument is added", OtherEffect, AnyHook, absent, first)
	}
	// An empty collection is the only way to delete the elements of these.
	if n.CanBeEmpty() && !n.IsPrimitive() && (n.Required || n.Computed) {
		add("the argument is emptied", DeletesValue, 0, first, empty)
	}

	edits = append(edits, listUnknownEdits(n, config, v)...)

	if !v.Both.IsNull() {
		add("an element is added", OtherEffect, AnyHook, first, set(v.Both))
		add("an element is deleted", DeletesValue, AnyHook, set(v.Both), first)
	}
	if !v.Reversed.IsNull() {
		add("an element is added at the start", OtherEffect, AnyHook, first, set(v.Reversed))
		add(ElementsSwap, OtherEffect, AnyHook, set(v.Both), set(v.Reversed))
	}

	if n.IsBlock() {
		add("the block is left with no optional argument", OtherEffect, 0, first, set(n.BuildSample(0)))
	}
	for _, child := range n.Children {
		if child.Optional && !child.Computed {
			add("an argument of the block is deleted", DeletesValue, 0, first, child.Set(first, Null))
		}
	}
	switch parent := n.Parent; {
	case parent.Optional:
		add("its block is added to an existing resource", CreatesValue, EveryFormat, parent.Set(first, Null), first)
		add("its block is deleted", DeletesValue, 0, first, parent.Set(first, Null))
	case !parent.IsRoot() && parent.AllowsMultiple() && !v.Second.IsNull():
		add("its block is added to an existing resource", CreatesValue, EveryFormat, set(v.Second), parent.AppendElement(set(v.Second), first))
	}
	return edits
}

func listUnknownEdits(n *Node, config cty.Value, v EditValues) (edits []Edit) {
	add := func(description string, flags EditFlags, before, after cty.Value) {
		edits = append(edits, Edit{before, n.Set(config, after), description, MakesUnknown, flags})
	}
	first := n.Set(config, v.First)
	if n.canBeUnknown() {
		if v.Second.IsNull() {
			add("the value becomes unknown", AnyHook, first, MarkUnknown(v.First))
		} else {
			add("the value becomes unknown", AnyHook|EveryFormat, first, MarkUnknown(v.Second))
		}
		add("the resource is created with an unknown value", AnyHook, Null, MarkUnknown(v.First))
		if n.Optional {
			add("the argument is added with an unknown value", 0, n.Set(config, Null), MarkUnknown(v.First))
		}
	}
	switch {
	case n.IsPrimitive() && n.Primitive != String: // reaches a suppressor as its zero value
		add("a zero becomes unknown", 0, n.Set(config, n.BuildEmpty()), MarkUnknown(v.First))
	case n.IsPrimitive(), n.Kind == Single:
	case n.IsBlock() && !n.AttributeSyntax: // each of its arguments has its own edits
		add("a value inside becomes unknown", 0, first, markLastUnknown(v.First, true))
	default:
		inner := markLastUnknown(v.First, !n.AttributeSyntax)
		add("a value inside becomes unknown", AnyHook, first, inner)
		add("the resource is created with an unknown element", AnyHook, Null, inner)
	}
	return edits
}

// markLastUnknown marks the last element of value as unknown or, if deep, the last primitive in that element.
func markLastUnknown(value cty.Value, deep bool) cty.Value {
	elements := terraform.ListElements(value)
	if len(elements) == 0 {
		if deep && value.CanIterateElements() {
			return value
		}
		return MarkUnknown(value)
	}
	last := elements[len(elements)-1]
	marked := MarkUnknown(last.Value)
	if deep {
		marked = markLastUnknown(last.Value, deep)
	}
	if value.Type().IsObjectType() {
		return SetAttribute(value, last.Step.Name, marked)
	}
	return NewTuple(append(value.AsValueSlice()[:len(elements)-1], marked)...)
}

// CanBeEmpty reports whether a config can set n to "", 0 or an empty collection.
func (n *Node) CanBeEmpty() bool {
	switch {
	case n.MinItems > 0, n.Kind == Single:
		return false
	case n.IsBlock():
		return n.AttributeSyntax
	}
	return !n.IsPrimitive() || n.Primitive != Bool // false is one of a bool's two values
}

func (n *Node) canBeUnknown() bool {
	if n.AttributeSyntax || !n.IsBlock() {
		return true
	}
	// The config is written as one dynamic block without labels.
	return n.MinItems < 2 && n.Kind != Single && n.Kind != Map
}

// isDirectional reports whether a hook may treat a change of n differently from its reverse.
func (n *Node) isDirectional() bool {
	switch {
	case n.IsBlock():
		return false
	case n.Primitive != String:
		return true
	case n.ValidatesRemotely:
		return len(n.ListNamedValues()) > 0
	}
	return n.Validate != nil
}

// FindEditValues returns values for n that are valid in config, which sets n.
func (g *Generator) FindEditValues(n *Node, config cty.Value) EditValues {
	v := EditValues{First: n.Get(config)}
	edited := g.findEditedConfig(n, config)
	if edited.IsNull() {
		return v
	}
	second := n.Get(edited)
	if !n.IsBlock() { // each argument of a block has its own edits
		v.Second = second
	}
	switch {
	case n.IsMapAttribute():
		v.Both = SetAttribute(v.First, n.FormatMapKey(1), GetAttribute(second, n.FormatMapKey(0)))
	case n.AllowsMultiple():
		v.Both = n.Get(n.AppendElement(config, edited))
	}
	if !v.Both.IsNull() && n.Kind == List {
		v.Reversed = NewTuple(slices.Concat(GetElements(second)[:1], GetElements(v.First))...)
	}
	return v
}

// findEditedConfig returns a valid config that differs from config only in n, or null.
// In a block every argument differs if it can, since any of them may have to be unique.
func (g *Generator) findEditedConfig(n *Node, config cty.Value) cty.Value {
	if !n.IsBlock() {
		values := n.ListValues()
		for _, value := range values[:min(len(values), 3)] {
			edited := n.SetPrimitive(config, value)
			if !edited.RawEquals(config) && g.PlanCreate(edited).OK {
				return edited
			}
		}
		return Null
	}
	blocks := GetElements(n.Get(config))
	if !n.AllowsMultiple() || len(blocks) == 0 {
		return Null
	}
	result := Null
	for _, child := range n.Children {
		// An empty block differs by its first optional argument.
		fillsEmptyBlock := result.IsNull() && child.Optional && blocks[0].LengthInt() == 0
		if !child.IsSetIn(config) && !fillsEmptyBlock {
			continue
		}
		if edited := g.findEditedConfig(child, config); !edited.IsNull() {
			config, result = edited, edited
		}
	}
	return result
}
