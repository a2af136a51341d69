package declare

import (
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

var (
	attribute = engine.Constraint{
		Name:    "an attribute; assign it to the collection, not to its elements",
		Accepts: func(n *model.Node) bool { return !n.IsElement() || n.IsMapEntry },
	}
	omittable = engine.Constraint{
		Name:    "an attribute that can be omitted",
		Accepts: func(n *model.Node) bool { return !n.Required },
	}
)

// OmittedIs declares the value that the server gives an omitted string, number or bool.
func OmittedIs[T any](serverDefault T) Declaration {
	literals := engine.NewLiterals(serverDefault)
	sameType := engine.Constraint{Name: "an attribute that is " + literals.Constraint.Name, Accepts: literals.Constraint.Accepts}
	return func(c Context) {
		if c.CheckType(attribute) && c.CheckType(sameType) && c.CheckType(omittable) {
			c.Node.ServerDefault = literals.Values[0]
		}
	}
}

// PreservesOmitted declares that an omitted attribute equals its prior value.
func PreservesOmitted(c Context) {
	c.Node.PreservesOmitted = c.CheckType(attribute) && c.CheckType(omittable)
}

// Ignored ignores every change once the resource or block exists.
func Ignored(c Context) { c.Node.Ignored = c.CheckType(attribute) }

// IgnoredWhileUnset ignores every change while state has no value.
func IgnoredWhileUnset(c Context) { c.Node.IgnoredWhileUnset = c.CheckType(attribute) }
