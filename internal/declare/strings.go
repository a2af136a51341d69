package declare

import (
	"reflect"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

var containingStrings = engine.Constraint{
	Name:    "a string, or a collection of strings",
	Accepts: func(n *model.Node) bool { return n.Contains(engine.String.Accepts) },
}

// By declares form for every string at or inside the node. On a float, or a
// collection of floats, it applies to the number's decimal representation.
func By(form model.Form) Declaration {
	return func(c Context) {
		switch n := c.Node; {
		case isFloat(n):
			addForm(n, form)
		case n.IsCollection() && isFloat(n.Elem):
			addForm(n.Elem, form)
		case c.CheckType(containingStrings):
			EveryString(form)(c)
		}
	}
}

func isFloat(n *model.Node) bool { return n.Kind == model.Number && !n.Integer }

// EveryString is By for a node that may contain no string.
func EveryString(form model.Form) Declaration {
	return func(c Context) {
		forEachString(c.Node, func(n *model.Node) { addForm(n, form) })
	}
}

func addForm(n *model.Node, form model.Form) {
	if !isExact(form.Normalize) {
		n.Forms = append(n.Forms, form)
	}
}

// Matching declares match for every string at or inside the node.
func Matching(match equiv.Match) Declaration { return addMatch(model.Match{Plain: match}) }

func addMatch(match model.Match) Declaration {
	return func(c Context) {
		if c.CheckType(containingStrings) {
			forEachString(c.Node, func(n *model.Node) { n.Matches = append(n.Matches, match) })
		}
	}
}

func forEachString(root *model.Node, visit func(*model.Node)) {
	root.Visit(func(n *model.Node) {
		if n.Kind == model.String {
			visit(n)
		}
	})
}

// Joined declares that the API stores a list of strings as one string.
func Joined(separator string, form equiv.Form) Declaration {
	return func(c Context) {
		if c.CheckType(engine.List.And("of strings", engine.StringList.Accepts)) {
			c.Node.Joined = append(c.Node.Joined, model.Joined{Separator: separator, Form: form})
		}
	}
}

// EachElement declares form for the elements of a collection of primitives.
func EachElement(form model.Form) Declaration {
	return func(c Context) {
		switch n := c.Node; {
		case !n.IsCollection():
			// The helper's other declarations report this error.
		case n.Elem.IsPrimitive():
			addForm(n.Elem, form)
		case !isExact(form.Normalize):
			c.Errorf("needs a list of strings; for blocks, put the form on their fields")
		}
	}
}

func isExact(form equiv.Form) bool {
	return reflect.ValueOf(form).Pointer() == reflect.ValueOf(equiv.Exact).Pointer()
}
