package rule

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Condition is a statement about a resource. It is true, false, or unknown until apply.
//
// It reads planned values, including id. An omitted attribute counts as:
//
//   - its default, or the server default that a helper declares;
//   - its prior value, if it is Computed;
//   - null otherwise. So do the fields of an absent block.
//
// A * that is also in the rule's own path means the same element. Any other * asks
// whether the condition is true for some element.
type Condition engine.Condition

func newCondition(source decision.Source, compile func(engine.Compiler) engine.Predicate) Condition {
	return Condition(engine.NewCondition(source, compile))
}

func (c Condition) compile(compiler engine.Compiler) engine.Predicate {
	return compiler.CompileCondition(engine.Condition(c))
}

func newValueCondition(name, path string, constraint engine.Constraint, comparesString bool, test engine.ValueTest) Condition {
	return newCondition(decision.NewSource(name, path), func(c engine.Compiler) engine.Predicate {
		return c.CompileValueTest(path, constraint, comparesString, test)
	})
}

// newInvalidCondition reports message when it is compiled, together with the resource's other errors.
func newInvalidCondition(message string) Condition {
	return newCondition(decision.Source{}, func(c engine.Compiler) engine.Predicate {
		c.Errors.Addf("%s", message)
		return engine.Constant(model.False)
	})
}

// Equals is true if the attribute at path has value, which is a string, bool or
// number. It compares as the attribute's helper does: under FoldCase,
// Equals("kind", "local") is true for LOCAL. Null equals "".
func Equals(path string, value any) Condition {
	return newLiteralCondition("Equals", path, engine.NewLiterals(value))
}

// OneOf is [Equals] for any one of values.
func OneOf[T ~string | ~bool | ~int | ~int64](path string, values ...T) Condition {
	return newLiteralCondition("OneOf", path, engine.NewLiterals(values...))
}

var stringNode = &model.Node{Kind: model.String}

func newLiteralCondition(name, path string, literals engine.Literals) Condition {
	comparesString := literals.Constraint.Accepts(stringNode)
	return newValueCondition(name, path, literals.Constraint, comparesString, func(_ *engine.Run, change *model.Change, value model.Value) model.Tribool {
		return model.FromBool(literals.Contains(change, value))
	})
}

// IsSet is true if path leads to a block, or to anything but null, "", 0, false or
// an empty collection. To count those too, see [IsConfigured].
func IsSet(path string) Condition {
	return newValueCondition("IsSet", path, engine.Anything, false, func(_ *engine.Run, change *model.Change, value model.Value) model.Tribool {
		return model.FromBool(!change.Node.IsZero(value) && !change.IsEmpty(value))
	})
}

// IsConfigured is true if the configuration sets path, even to "", 0 or false. A default
// or a computed value does not count.
func IsConfigured(path string) Condition {
	return newCondition(decision.NewSource("IsConfigured", path), func(c engine.Compiler) engine.Predicate {
		target, _ := c.Resolve(path, engine.Anything)
		return newConfiguredPredicate(target)
	})
}

func newConfiguredPredicate(target model.Target) engine.Predicate {
	return engine.AnyAt(target, model.FromConfig, func(_ *engine.Run, change *model.Change) model.Tribool { return isConfigured(change) })
}

func isConfigured(change *model.Change) model.Tribool {
	// An unknown value may turn out null.
	if change.Config.IsUnknown() && !change.Config.Defaulted {
		return model.Unknown
	}
	return model.FromBool(!change.Node.IsOmitted(change.Config))
}

// Matches is true if the string at path matches a regular expression, in the
// syntax of package regexp. If the attribute has a form, the configured, the
// prior and the normalized representation are each tried. Null is read as "".
func Matches(path, pattern string) Condition {
	expression, err := regexp.Compile(pattern)
	if err != nil {
		return newInvalidCondition(fmt.Sprintf("Matches on %q: %v", path, err))
	}
	return newValueCondition("Matches", path, engine.String, true, func(_ *engine.Run, change *model.Change, value model.Value) model.Tribool {
		representations := []string{value.Primitive, change.Node.Normalize(value.Primitive)}
		if change.Config.IsKnownNonNull() && change.EqualsLiteral(value, change.Config) {
			representations = append(representations, change.Config.Primitive)
		}
		return model.FromBool(slices.ContainsFunc(representations, expression.MatchString))
	})
}

// Satisfies is true if test is true for the value at path. While any part of the
// value is unknown, so is the condition, and test is not called.
func Satisfies[T Value](path string, test func(T) bool) Condition {
	if test == nil {
		return newInvalidCondition("Satisfies has a nil function")
	}
	return newValueCondition("Satisfies", path, getConstraint[T](), false, func(r *engine.Run, change *model.Change, value model.Value) model.Tribool {
		if value.ContainsUnknown() {
			return model.Unknown
		}
		decoded, ok := decode[T](r, change, value)
		return model.FromBool(ok && test(decoded))
	})
}

// Compare is true if test is true for the values at two paths, such as a minimum
// and a maximum. It is false while either is null or empty, and unknown while
// either is unknown. To compare an attribute with its prior value, see [Makes].
func Compare[A, B Value](a, b string, test func(A, B) bool) Condition {
	if test == nil {
		return newInvalidCondition("Compare has a nil function")
	}
	return newCondition(decision.NewSource("Compare", a, b), func(c engine.Compiler) engine.Predicate {
		targetB := c.ResolveValue(b, getConstraint[B]())
		return c.CompileValueTest(a, getConstraint[A](), false, func(r *engine.Run, changeA *model.Change, valueA model.Value) model.Tribool {
			result := model.False
			for changeB := range r.Walk(targetB, c.Source, changeA) {
				switch valueB := changeB.GetPlannedValue(); {
				case isUnset(changeA, valueA), isUnset(changeB, valueB):
				case valueA.ContainsUnknown(), valueB.ContainsUnknown():
					result = result.Or(model.Unknown)
				default:
					decodedA, okA := decode[A](r, changeA, valueA)
					decodedB, okB := decode[B](r, changeB, valueB)
					result = result.Or(model.FromBool(okA && okB && test(decodedA, decodedB)))
				}
			}
			return result
		})
	})
}

// isUnset is IsEmpty, except that a configured 0 or false is a value.
func isUnset(change *model.Change, value model.Value) bool {
	if isNumberOrBool(change.Node) && change.Config.IsKnownNonNull() {
		return false
	}
	return change.Node.IsEmpty(value)
}

func isNumberOrBool(n *model.Node) bool { return n.Kind == model.Number || n.Kind == model.Bool }

// Changed is true if any of paths really changes. A semantically equal value is no
// change. An unknown value makes the condition unknown.
func Changed(paths ...string) Condition {
	return newCondition(decision.NewSource("Changed", paths), func(c engine.Compiler) engine.Predicate {
		var predicates []engine.Predicate
		for _, target := range engine.LinkTargets(c.ResolveAll("Changed", redirectToDigests(c, paths), engine.Anything)) {
			c.ValidateComparable(target)
			test := func(_ *engine.Run, change *model.Change) model.Tribool { return isChanged(change) }
			predicates = append(predicates, engine.AnyAt(target, model.FromChanges, test))
			if c.CountsMoves {
				predicates = append(predicates, engine.WithoutRedirects(target, engine.AnyAt(target, model.FromChanges, test)))
			} else {
				c.RejectEnclosedRename("Changed", target)
			}
		}
		return requirePlan(c, engine.AnyOf(predicates))
	})
}

// isChanged is Differs, except that it is not False while it is unknown which elements match, and is True for a reset.
func isChanged(change *model.Change) model.Tribool {
	differs := change.Differs()
	switch {
	case change.MatchUnknown:
		return differs.Or(model.Unknown)
	case differs == model.Unknown && engine.IsReset(change):
		return model.True
	}
	return differs
}

// Makes is true if the value at path makes the transition t. With [Custom] it
// compares an attribute with its prior value in any way.
func Makes(t Transition, path string) Condition {
	return newCondition(decision.NewSource("Makes", t.source, path), func(c engine.Compiler) engine.Predicate {
		targets, evaluate := t.compile(c, "Makes", []string{path})
		var predicates []engine.Predicate
		for _, target := range targets {
			c.ValidateComparable(target)
			predicates = append(predicates, engine.AnyAt(target, model.FromChanges, evaluate))
		}
		return requirePlan(c, engine.AnyOf(predicates))
	})
}

// Func is true if f returns true. f runs at most once in a plan, and an
// error from it fails the plan. meta is the provider's data, through which it can
// call the API. It is nil until the provider is configured.
//
// While a value at reads is unknown, so is the condition, and f is not called.
func Func(f func(ctx context.Context, meta any) (bool, error), reads ...string) Condition {
	if f == nil {
		return newInvalidCondition("Func has a nil function")
	}
	evaluate := func(r *engine.Run) (bool, error) { return f(r.Ctx, r.Meta) }
	return Condition(engine.Func(decision.NewSource("Func", f), evaluate, reads))
}

// requirePlan marks a predicate about what the plan does, which is false for the prior state alone.
func requirePlan(c engine.Compiler, predicate engine.Predicate) engine.Predicate {
	c.Needs.Plan = true
	if c.OnPriorState {
		return engine.Constant(model.False)
	}
	return predicate
}
