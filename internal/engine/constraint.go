package engine

import (
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Constraint is a requirement on the node that a path leads to.
type Constraint struct {
	// Name completes the sentence "path x is not ...".
	Name    string
	Accepts func(*model.Node) bool
}

// The common constraints.
var (
	Anything   = Constraint{"anything", func(*model.Node) bool { return true }}
	Primitive  = OfKinds("a string, number or bool", model.String, model.Number, model.Bool)
	String     = OfKinds("a string", model.String)
	Number     = OfKinds("a number", model.Number)
	Bool       = OfKinds("a bool", model.Bool)
	List       = OfKinds("a list", model.List)
	Map        = OfKinds("a map", model.Map)
	Collection = OfKinds("a collection", model.List, model.Set, model.Map)
	StringMap  = Constraint{"a map of strings", func(n *model.Node) bool { return n.Kind == model.Map && n.Elem.Kind == model.String }}
	StringList = Constraint{"a list or set of strings", func(n *model.Node) bool { return n.IsListOrSet() && n.Elem.Kind == model.String }}
	Blocks     = Constraint{"a list or set of blocks", (*model.Node).IsObjectCollection}
	Computed   = Constraint{"Computed", func(n *model.Node) bool { return n.Computed }}
)

// OfKinds accepts a node of any one of kinds.
func OfKinds(name string, kinds ...model.Kind) Constraint {
	return Constraint{name, func(n *model.Node) bool { return slices.Contains(kinds, n.Kind) }}
}

// And returns a constraint that also requires accepts.
func (c Constraint) And(name string, accepts func(*model.Node) bool) Constraint {
	return Constraint{c.Name + " " + name, func(n *model.Node) bool { return c.Accepts(n) && accepts(n) }}
}

// Literals are values that an author wrote, with the constraint on the attribute to compare them with.
type Literals struct {
	Values     []model.Value
	Constraint Constraint
}

// NewLiterals converts strings, numbers or bools.
func NewLiterals[T any](values ...T) Literals {
	if len(values) == 0 {
		return Literals{Constraint: OfKinds("comparable with no values")}
	}
	literals := Literals{Values: make([]model.Value, len(values))}
	var kind model.Kind
	for i, value := range values {
		literals.Values[i], kind = model.NewLiteral(value)
	}
	literals.Constraint = OfKinds(fmt.Sprintf("comparable with a %T", values[0]), kind)
	return literals
}

// Index returns the index of the first literal that equals value, a value at change, or -1.
func (l Literals) Index(change *model.Change, value model.Value) int {
	return slices.IndexFunc(l.Values, func(literal model.Value) bool { return change.EqualsLiteral(value, literal) })
}

// Contains reports whether value, a value at change, equals one of the literals.
func (l Literals) Contains(change *model.Change, value model.Value) bool {
	return l.Index(change, value) >= 0
}
