package engine

import (
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

type funcCondition struct {
	evaluate func(*Run) (bool, error)
	reads    []string
}

// Func returns a condition that calls evaluate at most once in a plan, when the values at reads are known.
func Func(source decision.Source, evaluate func(*Run) (bool, error), reads []string) Condition {
	return NewCondition(source, (&funcCondition{evaluate, reads}).compile)
}

func (f *funcCondition) compile(c Compiler) Predicate {
	if c.InHelper {
		c.Errors.Addf("a suppressor cannot use Func, as it has no meta")
	}
	c.Needs.Plan, c.Needs.Meta = true, true
	isUnreadable := f.compileReads(c)
	return func(r *Run, _ *model.Change) model.Tribool {
		switch {
		case r.Host == nil, isUnreadable(r, nil) == model.True:
			return model.Unknown
		case c.OnPriorState && len(f.reads) == 0 && r.Host.HasChanges():
			// The function may read any attribute, so its earlier result is unknown.
			return model.Unknown
		}
		return f.call(r)
	}
}

// compileReads returns a predicate that is true if the function would not see the values that it needs.
func (f *funcCondition) compileReads(c Compiler) Predicate {
	predicates := make([]Predicate, len(f.reads))
	for i, path := range f.reads {
		target, _ := c.Resolve(path, Anything)
		predicates[i] = AnyAt(target, model.FromPlan, func(_ *Run, change *model.Change) model.Tribool {
			// The function reads planned values, which are the prior ones only if unchanged.
			if c.OnPriorState && change.Differs() != model.False {
				return model.True
			}
			return model.FromBool(change.GetPlannedValue().ContainsUnknown())
		})
	}
	return AnyOf(predicates)
}

func (f *funcCondition) call(r *Run) model.Tribool {
	if result, ok := r.funcResults[f]; ok {
		return result
	}
	isTrue, err := f.evaluate(r)
	r.Fail(err)
	if r.funcResults == nil {
		r.funcResults = make(map[*funcCondition]model.Tribool)
	}
	r.funcResults[f] = model.FromBool(isTrue)
	return r.funcResults[f]
}
