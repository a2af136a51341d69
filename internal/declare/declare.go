// Package declare contains what each helper declares about the node that it is
// assigned to. SDKv2 suppressors and framework plan modifiers are both built from these.
package declare

import (
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Declaration adds to the semantic equality of a node, or reports why it cannot.
type Declaration func(Context)

// Context is the node that a helper is assigned to.
type Context struct {
	Node *model.Node
	// Path leads to Node, with * for each element.
	Path attrpath.Path
	// Resource is nil for a block that is read by itself. Conditions are then never true.
	Resource *model.Resource
	Dialect  engine.Dialect
	// Helper is the name of the helper, for error messages.
	Helper string
	// ReportError receives each error in the author's declarations.
	ReportError func(path attrpath.Path, message string)
}

// Declare applies the declaration of one helper, and records source for the decision log.
func (c Context) Declare(source decision.Source, declaration Declaration) {
	c.Helper = source.Name()
	declaration(c)
	c.Node.Declarations = append(c.Node.Declarations, model.Declaration{Source: source, Apply: func(n *model.Node) {
		again := c.At(n)
		again.ReportError = IgnoreError // the first call has reported it
		declaration(again)
	}})
}

// IgnoreError is a [Context.ReportError] for a caller that cannot report errors.
func IgnoreError(attrpath.Path, string) {}

// Errorf reports an error whose message starts with the name of the helper.
func (c Context) Errorf(format string, args ...any) {
	c.ReportError(c.Path, c.Helper+" "+fmt.Sprintf(format, args...))
}

// reportArgumentf reports an error in an argument of the helper.
func (c Context) reportArgumentf(format string, args ...any) {
	c.ReportError(c.Path, fmt.Sprintf(format, args...))
}

// CheckType reports whether constraint accepts the node. If not, it reports an error.
func (c Context) CheckType(constraint engine.Constraint) bool {
	isAccepted := constraint.Accepts(c.Node)
	if !isAccepted {
		c.Errorf("needs %s", constraint.Name)
	}
	return isAccepted
}

// At returns the context of the same helper for n, which steps lead to.
func (c Context) At(n *model.Node, steps ...attrpath.Step) Context {
	c.Node, c.Path = n, append(slices.Clip(c.Path), steps...)
	return c
}

// All applies each of declarations.
func All(declarations ...Declaration) Declaration {
	return func(c Context) {
		for _, declaration := range declarations {
			declaration(c)
		}
	}
}

// Check panics, listing every error, if declaration is invalid for a list of block.
func Check(helper string, block *model.Node, declaration Declaration) {
	var errs errlist.List
	declaration(Context{
		Node:        &model.Node{Kind: model.List, Flags: model.Flags{Optional: true}, Elem: block},
		ReportError: func(_ attrpath.Path, message string) { errs.Addf("%s", message) },
	})
	errs.Panic(helper)
}

// resolve validates a path that starts at block. It returns false after reporting an error.
func (c Context) resolve(block *model.Node, pathString string) (model.Target, bool) {
	path, err := attrpath.Parse(pathString)
	var target model.Target
	if err == nil {
		target, err = block.Resolve(path)
	}
	if err != nil {
		c.ReportError(c.Path, err.Error())
	}
	return target, err == nil
}
