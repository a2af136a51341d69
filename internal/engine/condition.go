package engine

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Condition is a statement about a resource that is not yet compiled.
type Condition struct {
	source  decision.Source
	compile func(Compiler) Predicate
}

// NewCondition returns the condition that compile builds. source names it in the decision log.
func NewCondition(source decision.Source, compile func(Compiler) Predicate) Condition {
	return Condition{source, compile}
}

// String formats the condition as it is declared, without its literals.
func (c Condition) String() string { return c.source.String() }

// Predicate is a compiled condition. within is the change that a rule or helper is deciding, or nil.
type Predicate func(r *Run, within *model.Change) model.Tribool

// CompileCondition compiles condition.
func (c Compiler) CompileCondition(condition Condition) Predicate {
	if condition.compile == nil {
		c.Errors.Addf("a Condition is empty")
		return Constant(model.False)
	}
	return condition.compile(c)
}

// Constant always has result.
func Constant(result model.Tribool) Predicate {
	return func(*Run, *model.Change) model.Tribool { return result }
}

// AnyOf is true if any of predicates is.
func AnyOf(predicates []Predicate) Predicate {
	return func(r *Run, within *model.Change) model.Tribool {
		result := model.False
		for i := 0; i < len(predicates) && result != model.True; i++ {
			result = result.Or(predicates[i](r, within))
		}
		return result
	}
}

// AnyAt is true if test is true for any change that target selects.
func AnyAt(target model.Target, source model.ValueSource, test func(*Run, *model.Change) model.Tribool) Predicate {
	return memoizePredicate(target, func(r *Run, within *model.Change) model.Tribool {
		result := model.False
		for change := range r.Walk(target, source, within) {
			result = result.Or(test(r, change))
			if result == model.True {
				break
			}
		}
		return result
	})
}

// memoizePredicate evaluates predicate once for each element that target depends on.
// Otherwise a rule on one list with a condition on another would be quadratic.
func memoizePredicate(target model.Target, predicate Predicate) Predicate {
	return func(r *Run, within *model.Change) model.Tribool {
		element := within.FindSharedElement(target)
		isOwnElement := element != nil && (element == within || element == within.Parent)
		if isOwnElement {
			// The rule visits each of its own elements only once.
			return predicate(r, element)
		}
		return r.Memoize(model.ConditionKey{Target: &target, Element: element}, func() model.Tribool { return predicate(r, element) })
	}
}

// ValueTest tests a value at change. The value is not unknown, but its items may be.
type ValueTest func(r *Run, change *model.Change, value model.Value) model.Tribool

// ResolveValue is Resolve for a path whose planned value a condition reads.
func (c Compiler) ResolveValue(path string, constraint Constraint) model.Target {
	target, ok := c.Resolve(path, constraint)
	if ok {
		c.ValidateReadable(target)
		// The planned value of a computed attribute can be its prior value.
		c.Needs.Plan = c.Needs.Plan || slices.ContainsFunc(target.Chain, Computed.Accepts)
	}
	return target
}

// CompileValueTest compiles a condition on the planned value at path.
// comparesString means that test compares the value with a string of the author's.
func (c Compiler) CompileValueTest(path string, constraint Constraint, comparesString bool, test ValueTest) Predicate {
	target := c.ResolveValue(path, constraint)
	evaluate := func(r *Run, change *model.Change, value model.Value) model.Tribool {
		if value.IsUnknown() {
			return model.Unknown
		}
		return test(r, change, value)
	}
	if !c.InHelper || !c.hasOpaqueFunction(target) {
		return AnyAt(target, c.Source, func(r *Run, change *model.Change) model.Tribool {
			return evaluate(r, change, change.GetPlannedValue())
		})
	}
	// A function that cannot be called may plan either value, and may equate either
	// with a literal. The result is then the one that suppresses nothing.
	return AnyAt(target, c.Source, func(r *Run, change *model.Change) model.Tribool {
		prior, configured := evaluate(r, change, change.GetPriorValue()), evaluate(r, change, change.GetPlannedValue())
		switch {
		case !hasCustomSuppressor(target) && strings.EqualFold(strings.TrimSpace(change.Config.Primitive), change.Prior.Primitive):
			// The prior value is what a usual StateFunc makes of the configured one.
			return prior
		case c.Negated:
			return configured.Or(prior).Or(model.FromBool(comparesString))
		}
		return configured.And(prior)
	})
}

// hasOpaqueFunction reports whether target has a suppressor or StateFunc whose result a helper cannot know.
func (c Compiler) hasOpaqueFunction(target model.Target) bool {
	switch {
	case target.Chain == nil:
		return false
	case hasCustomSuppressor(target):
		return true
	}
	return target.Node().HasStateFunc && c.Dialect.NoSchemaFuncs
}
