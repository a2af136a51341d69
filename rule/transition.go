package rule

import (
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Transition is a kind of change to one value, for [ReplaceOn], [Forbid] and [Makes].
//
// No transition is made:
//
//   - on create;
//   - by a semantically equal value;
//   - under *, in an element that is being added or removed. See [ElementRemoved] and [CountChanged].
//
// A transition that depends on the new value is unknown while that value is.
type Transition struct {
	source     decision.Source
	constraint engine.Constraint
	// test is called only for a change that differs, or may.
	test       changeTest
	conditions []Condition
	// invalidReason is reported by the rule that uses the transition.
	invalidReason string

	// acceptsAnyNewValue means that the result does not depend on the new value, if it differs.
	acceptsAnyNewValue bool
	// includesUnmatched means that a value in an added or removed element counts too.
	includesUnmatched bool
	// countsOnly means that the values inside the elements do not matter.
	countsOnly bool
}

type changeTest func(*engine.Run, *model.Change) model.Tribool

// While returns t as a transition that counts only while c is true.
func (t Transition) While(c Condition) Transition {
	t.conditions = append(slices.Clip(t.conditions), c)
	t.source = t.source.WithMethod("While", engine.Condition(c))
	return t
}

// compile returns the targets of the rule ruleName, and the test for each change that they select.
func (t Transition) compile(c engine.Compiler, ruleName string, paths []string) ([]model.Target, changeTest) {
	return t.compileWith(c, ruleName, paths, func(*engine.Run, *model.Change) bool { return false })
}

// compileWith is compile for a rule that takes an unknown value for a change where assumesChange is true.
func (t Transition) compileWith(c engine.Compiler, ruleName string, paths []string, assumesChange func(*engine.Run, *model.Change) bool) ([]model.Target, changeTest) {
	switch {
	case t.invalidReason != "":
		c.Errors.Addf("%s: %s", ruleName, t.invalidReason)
		return nil, nil
	case t.test == nil:
		c.Errors.Addf("%s has an empty Transition", ruleName)
		return nil, nil
	}
	targets := c.ResolveAll(ruleName, redirectToDigests(c, paths), t.constraint)
	if !t.countsOnly {
		for _, target := range targets {
			c.RejectEnclosedRename(ruleName, target)
		}
	}
	if t.includesUnmatched {
		targets = engine.LinkTargets(targets)
	} else {
		for _, target := range targets {
			c.ValidateReadable(target)
			c.Defer(func() { requireKeys(c, target) })
		}
	}
	predicate := And(t.conditions...).compile(c)
	return targets, func(r *engine.Run, change *model.Change) model.Tribool {
		result := t.evaluate(r, change, assumesChange)
		if result == model.False {
			return model.False
		}
		return result.And(predicate(r, change))
	}
}

func requireKeys(c engine.Compiler, target model.Target) {
	for i, n := range target.Chain[:len(target.Chain)-1] {
		hasOneObject := n.MaxItemsOne && n.IsObjectCollection()
		if n.Kind == model.Set && n.Key == nil && !hasOneObject {
			c.Errors.Addf("path %q leads through the set %s, whose elements need a key; add PairBy", target.Path, target.Path[:i+1])
		}
	}
}

func (t Transition) evaluate(r *engine.Run, change *model.Change, assumesChange func(*engine.Run, *model.Change) bool) model.Tribool {
	differs := isChanged(change)
	switch {
	case r.State == nil:
		// There is no state at validate.
		return model.Unknown
	case r.Creating, differs == model.False:
		return model.False
	case change.MatchUnknown && !t.includesUnmatched:
		return model.Unknown
	case change.IsInUnmatchedElement() && !t.includesUnmatched:
		return model.False
	case t.acceptsAnyNewValue && change.Differs() == model.Unknown && assumesChange(r, change):
		differs = model.True
	}
	return differs.And(t.test(r, change))
}

// valueTest tests the prior or the planned value of a change.
type valueTest func(change *model.Change, value model.Value) bool

// newTransition builds a transition from a test of each value. A nil test accepts every value.
func newTransition(name string, constraint engine.Constraint, testPrior, testPlanned valueTest) Transition {
	test := func(_ *engine.Run, change *model.Change) model.Tribool {
		switch {
		case testPrior != nil && !testPrior(change, change.GetPriorValue()):
			return model.False
		case testPlanned == nil:
			return model.True
		}
		planned := change.GetPlannedValue()
		if planned.IsUnknown() {
			return model.Unknown
		}
		return model.FromBool(testPlanned(change, planned))
	}
	return Transition{source: decision.NewSource(name), constraint: constraint, test: test, acceptsAnyNewValue: testPlanned == nil}
}

// anyChangeOrElement is AnyChange, and also a value in an element that is added or removed.
var anyChangeOrElement = Transition{constraint: engine.Anything, test: AnyChange.test, acceptsAnyNewValue: true, includesUnmatched: true}

var (
	// AnyChange is every real change, including the first value and, on SDKv2, false
	// to true. With [Forbid] it makes a value immutable. Under [ReplaceOn] an unknown
	// value replaces, as under static ForceNew; [Custom] waits until the value is known.
	AnyChange Transition = newTransition("AnyChange", engine.Anything, nil, nil)

	// Cleared is a value being deleted, or a string or collection being emptied.
	// An explicit 0 or false is a value. So is the default that a deleted argument returns to.
	Cleared Transition = newTransition("Cleared", engine.Anything, hasValue, isCleared)

	// ToOrFromEmpty is a string or collection becoming empty, or ceasing to be.
	// Going from one element to two is neither.
	ToOrFromEmpty Transition = newTransition("ToOrFromEmpty", emptiable, nil, changesEmptiness)

	// ChangedOnceSet is any change to a value that was not null or empty. On SDKv2, 0 and
	// false are empty too. An unknown value over such a value replaces, as under static ForceNew.
	ChangedOnceSet Transition = newTransition("ChangedOnceSet", engine.Anything, hasValue, nil)

	// TurnedOn is a bool going from false or null to true.
	TurnedOn Transition = newTransition("TurnedOn", engine.Bool, isNotTrue, isTrue)

	// TurnedOff is a bool going from true to false or null.
	TurnedOff Transition = newTransition("TurnedOff", engine.Bool, isTrue, isNotTrue)
)

var emptiable = engine.OfKinds("a string or a collection", model.String, model.List, model.Set, model.Map, model.Object)

func hasValue(change *model.Change, value model.Value) bool { return !change.IsEmpty(value) }

func isTrue(_ *model.Change, value model.Value) bool { return value.Primitive == "true" }

func isNotTrue(change *model.Change, value model.Value) bool { return !isTrue(change, value) }

func isCleared(change *model.Change, value model.Value) bool {
	if isNumberOrBool(change.Node) {
		return value.IsNull()
	}
	return change.IsEmpty(value)
}

func changesEmptiness(change *model.Change, value model.Value) bool {
	return hasValue(change, change.GetPriorValue()) != hasValue(change, value)
}

// From is any change away from one of values. An unknown value over such a value
// replaces, as under static ForceNew.
func From[T ~string | ~int | ~int64](values ...T) Transition {
	from := engine.NewLiterals(values...)
	return newTransition("From", from.Constraint, from.Contains, nil)
}

// To is a change to one of values.
func To[T ~string | ~int | ~int64](values ...T) Transition {
	to := engine.NewLiterals(values...)
	return newTransition("To", to.Constraint, nil, to.Contains)
}

// FromTo is a change from one value to one of the others.
func FromTo[T ~string | ~int | ~int64 | ~bool](from T, to ...T) Transition {
	destinations := engine.NewLiterals(to...)
	return newTransition("FromTo", destinations.Constraint, engine.NewLiterals(from).Contains, destinations.Contains)
}

// Outside is any change that is not in allowed. That map lists, for each prior
// value, the values that it may become. To allow a first value, list it under "" or 0.
func Outside[T ~string | ~int | ~int64](allowed map[T][]T) Transition {
	type edge struct{ from, to engine.Literals }
	var edges []edge
	for from := range maps.Keys(allowed) {
		edges = append(edges, edge{engine.NewLiterals(from), engine.NewLiterals(allowed[from]...)})
	}
	zero := engine.NewLiterals(*new(T))
	return newTransition("Outside", zero.Constraint, nil, func(change *model.Change, planned model.Value) bool {
		prior := change.GetPriorValue()
		if prior.IsNull() {
			prior = zero.Values[0]
		}
		return !slices.ContainsFunc(edges, func(e edge) bool { return e.from.Contains(change, prior) && e.to.Contains(change, planned) })
	})
}

// Custom is a change for which isMade returns true. It is called only for a real
// change, and only once the new value is wholly known.
func Custom[T Value](isMade func(before, after T) bool) Transition {
	if isMade == nil {
		return Transition{invalidReason: "Custom has a nil function"}
	}
	test := func(r *engine.Run, change *model.Change) model.Tribool {
		planned := change.GetPlannedValue()
		if change.Config.ContainsUnknown() || planned.IsUnknown() {
			return model.Unknown
		}
		before, okBefore := decode[T](r, change, change.GetPriorValue())
		after, okAfter := decode[T](r, change, planned)
		return model.FromBool(okBefore && okAfter && isMade(before, after))
	}
	return Transition{source: decision.NewSource("Custom", isMade), constraint: getConstraint[T](), test: test}
}
