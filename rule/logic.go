package rule

import (
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Always is true in every plan.
var Always Condition = newCondition(decision.NewSource("Always"), func(engine.Compiler) engine.Predicate { return engine.Constant(model.True) })

// Creating is true while the resource is being created. That includes the second
// half of a replacement.
var Creating Condition = newCondition(decision.NewSource("Creating"), func(c engine.Compiler) engine.Predicate {
	return compileLifecycle(c, func(r *engine.Run) model.Tribool { return model.FromBool(r.Creating) })
})

// Imported is true from an import until the first apply that changes the resource.
// It needs the framework, because SDKv2 gives a provider no private state to record an import in.
var Imported Condition = newCondition(decision.NewSource("Imported"), func(c engine.Compiler) engine.Predicate {
	if c.Dialect.IsSDKv2 {
		c.Errors.Addf("Imported needs the framework, since SDKv2 cannot tell; test Not(Prior(IsSet(path))) on a value that Read does not set")
	}
	return compileLifecycle(c, func(r *engine.Run) model.Tribool { return r.Imported })
})

func compileLifecycle(c engine.Compiler, evaluate func(*engine.Run) model.Tribool) engine.Predicate {
	return requirePlan(c, func(r *engine.Run, _ *model.Change) model.Tribool {
		// There is no state at validate.
		if r.State == nil {
			return model.Unknown
		}
		return evaluate(r)
	})
}

// Not is true if c is false. It is unknown while c is.
func Not(c Condition) Condition {
	return newCondition(decision.NewSource("Not", engine.Condition(c)), func(compiler engine.Compiler) engine.Predicate {
		compiler.Negated = !compiler.Negated
		predicate := c.compile(compiler)
		return func(r *engine.Run, within *model.Change) model.Tribool { return predicate(r, within).Not() }
	})
}

// Or is true if any of conditions is, even while others are unknown.
func Or(conditions ...Condition) Condition {
	return combine("Or", conditions, model.True, model.Tribool.Or)
}

// And is true if all of conditions are. It is false if any is, even while others are unknown.
func And(conditions ...Condition) Condition {
	return combine("And", conditions, model.False, model.Tribool.And)
}

// combine folds the results of conditions with operator, and stops at the result final.
func combine(name string, conditions []Condition, final model.Tribool, operator func(a, b model.Tribool) model.Tribool) Condition {
	arguments := make([]any, len(conditions))
	for i, condition := range conditions {
		arguments[i] = engine.Condition(condition)
	}
	return newCondition(decision.NewSource(name, arguments...), func(c engine.Compiler) engine.Predicate {
		predicates := make([]engine.Predicate, len(conditions))
		for i, condition := range conditions {
			predicates[i] = condition.compile(c)
		}
		return func(r *engine.Run, within *model.Change) model.Tribool {
			result := final.Not()
			for i := 0; i < len(predicates) && result != final; i++ {
				result = operator(result, predicates[i](r, within))
			}
			return result
		}
	})
}

// Prior evaluates c on the prior state, in place of the planned values. On create, every prior value is null.
func Prior(c Condition) Condition {
	return newCondition(decision.NewSource("Prior", engine.Condition(c)), func(compiler engine.Compiler) engine.Predicate {
		compiler.Source, compiler.Needs.Plan = model.FromPrior, true
		predicate := c.compile(compiler)
		// The state before the last apply no longer exists.
		if compiler.OnPriorState {
			return engine.Constant(model.Unknown)
		}
		return predicate
	})
}
