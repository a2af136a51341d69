package declare

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Guard builds the condition of a helper. resolveSibling converts a path that starts
// in the block around the helper to one that starts at the resource.
type Guard func(resolveSibling func(path string) string) engine.Condition

// When applies declaration only while the condition of guard is true.
func When(guard Guard, declaration Declaration) Declaration {
	return func(c Context) {
		evaluate := c.Compile(guard)
		if evaluate == nil {
			return
		}
		c.Node.When = append(c.Node.When, &model.Conditional{
			Evaluate: evaluate,
			Declare:  func(n *model.Node) { declaration(c.At(n)) },
		})
	}
}

// Compile compiles the condition of a helper. It returns nil if the condition can never be true.
func (c Context) Compile(guard Guard) func(*model.Change) model.Tribool {
	var predicate engine.Predicate
	if !c.withCompiler(func(compiler engine.Compiler) { predicate = compiler.CompileCondition(guard(c.resolveSibling)) }) {
		return nil
	}
	return func(change *model.Change) model.Tribool {
		return predicate(&engine.Run{View: change.View, Redirects: c.Resource.Redirects}, change)
	}
}

// withCompiler reports whether compile has run without an error.
func (c Context) withCompiler(compile func(engine.Compiler)) bool {
	if c.Resource == nil {
		return false
	}
	var errs errlist.List
	compiler := engine.NewCompiler(c.Resource, c.Dialect, &errs)
	compiler.InHelper = true
	compile(compiler)
	for _, message := range errs {
		c.Errorf("has an invalid argument: %s", message)
	}
	return len(errs) == 0
}

func (c Context) resolveSibling(path string) string {
	// The helper may be on an element or a map key of the attribute.
	attributeIndex := len(c.Path) - 1
	for attributeIndex > 0 && c.Path[attributeIndex].Kind != attrpath.Attr {
		attributeIndex--
	}
	if path == c.Path[attributeIndex].Name {
		c.Errorf("names its own attribute as the sibling")
	}
	if attributeIndex == 0 {
		return path
	}
	return c.Path[:attributeIndex].String() + "." + path
}

// CheckSibling adds an error to errs if path cannot name a sibling in any schema.
func CheckSibling(path string, errs *errlist.List) {
	switch parsed, err := attrpath.Parse(path); {
	case err != nil:
		errs.Addf("%v", err)
	case parsed.HasEvery():
		errs.Addf("path %q must name one value, starting in the block around the attribute", path)
	}
}

// MatchingWith is [Matching] for a match that also receives the planned value of a sibling string.
func MatchingWith(sibling string, match func(config, prior, sibling string) bool) Declaration {
	return func(c Context) {
		var target model.Target
		if !c.withCompiler(func(compiler engine.Compiler) { target, _ = compiler.Resolve(c.resolveSibling(sibling), engine.String) }) {
			return
		}
		token := new(model.Conditional)
		addMatch(model.Match{WithSibling: func(change *model.Change, config, prior string) model.Tribool {
			return change.View.EvalUncached(token, change, func() model.Tribool {
				run := engine.Run{View: change.View, Redirects: c.Resource.Redirects}
				siblings := slices.Collect(run.Walk(target, model.FromPlan, change))
				if len(siblings) != 1 {
					return model.Unknown
				}
				planned := siblings[0].GetPlannedValue()
				if planned.IsUnknown() {
					return model.Unknown
				}
				return model.FromBool(match(config, prior, planned.Primitive))
			})
		}})(c)
	}
}
