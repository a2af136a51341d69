package rule

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Renamed is a [Rule] for an attribute that has a new name, while the schema still has the old one.
//
// The configuration can use either name, but not both, and gets a warning for the old one.
// Moving the value from one to the other is an update that replaces nothing.
//
// Other rules and their conditions see the value under either path, whichever name has it, so
// Forbid(AnyChange, reason, To) covers From too. What a rule requires of the configuration, as
// [Conflicts] and [IsConfigured] do, applies only to the name that it is given.
//
// Create, Read and Update see the value only in To, and store it there. Attach then moves
// it back to the name that the user wrote. After an import it is in To. On SDKv2,
// d.Get has the value, but test for a change with d.HasChanges(From, To).
type Renamed struct {
	// From and To are the paths of two Optional attributes of the same type, which are not
	// Computed, have no default and do not themselves replace. On SDKv2 they must be top-level.
	// From also gets the forms of To. What is sensitive in one must be sensitive in the other.
	From, To string
	// ReplaceOn, if set, is the transition of the value that replaces the resource,
	// whichever name has it. Use [AnyChange] in place of ForceNew or RequiresReplace.
	ReplaceOn Transition
}

// AddTo implements [Rule].
func (r Renamed) AddTo(c engine.Compiler) {
	constraint := engine.Constraint{Name: "an Optional attribute with no Computed, default or StateFunc", Accepts: func(n *model.Node) bool {
		return n.Optional && !n.IsElement() && isPlainArgument(n)
	}}
	from, hasFrom := c.ResolveSingle(r.From, constraint)
	to, hasTo := c.ResolveSingle(r.To, constraint)
	switch {
	case c.Dialect.NoSchemaFuncs:
		c.Errors.Addf("Renamed needs Attach, which moves the value for Create, Read and Update")
	case !hasFrom || !hasTo:
	case r.From == r.To, !hasSameType(from.Node(), to.Node()):
		c.Errors.Addf("Renamed needs two attributes of the same type, and has %q and %q", r.From, r.To)
	case c.Dialect.IsSDKv2 && len(from.Path)+len(to.Path) > 2:
		c.Errors.Addf("Renamed needs top-level attributes: the SDK can set no other")
	default:
		a := alias{attribute: from, original: to, container: to}
		a.addTo(c, "Renamed")
		// Read stores the API's value in From, if the user wrote that name.
		c.RejectSensitiveCopy("Renamed", to, from)
		addRenameRedirects(c, a)
		addDeprecationWarning(c, a)
		if r.ReplaceOn.test != nil || r.ReplaceOn.invalidReason != "" {
			r.addReplacement(c, a)
		}
	}
}

func hasSameType(a, b *model.Node) bool {
	switch {
	case a.Kind != b.Kind, a.Integer != b.Integer:
		return false
	case a.IsCollection():
		return hasSameType(a.Elem, b.Elem)
	}
	return slices.EqualFunc(a.Fields, b.Fields, func(a, b *model.Node) bool { return a.Name == b.Name && hasSameType(a, b) })
}

func addDeprecationWarning(c engine.Compiler, a alias) {
	c.IsWarning = true
	c.AddCheck(func(r *engine.Run) {
		if isConfigured(r.GetChange(a.attribute, model.FromConfig)) == model.True {
			r.Report(a.attribute.Path, "Deprecated attribute", "%s has been renamed. Use %s instead.", a.attribute.Path, a.original.Path)
		}
	})
}

func (r Renamed) addReplacement(c engine.Compiler, a alias) {
	source := decision.NewSource("Renamed", r.ReplaceOn.source)
	c.DeclareReplacement(a.original)
	// An unknown value is never assumed to be a change, because it may have only moved.
	targets, evaluate := r.ReplaceOn.compile(c, "Renamed", []string{r.To})
	if len(targets) == 0 {
		return
	}
	c.OnUpdate(func(run *engine.Run) {
		for change := range run.Walk(a.original, model.FromChanges, nil) {
			if c.RequiresReplace(evaluate(run, change)) {
				run.Replace(source, change)
			}
		}
	})
}

// addRenameRedirects makes rules see the one value under both names.
func addRenameRedirects(c engine.Compiler, a alias) {
	findChanged := func(view *model.View) *model.Change {
		if to := view.GetChange(a.original, model.FromPlan); to.Differs() != model.False {
			return to
		}
		return view.GetChange(a.attribute, model.FromPlan)
	}
	convert := func(view *model.View, source model.ValueSource, change *model.Change) *model.Change {
		source = engine.GetValueSource(source)
		joined := joinChanges(a, view.GetChange(a.attribute, source), view.GetChange(a.original, source))
		change = change.WithValues(joined.Node, joined.Prior, joined.Config)
		if source == model.FromPrior {
			return change.WithPriorValue()
		}
		return change
	}
	for _, target := range []model.Target{a.attribute, a.original} {
		c.Resource.Redirects = append(c.Resource.Redirects, model.Redirect{Target: target, Convert: convert, FindChanged: findChanged})
	}
}

// joinChanges returns the change of the value that from and to are the two names of.
func joinChanges(a alias, from, to *model.Change) *model.Change {
	before, after := a.findHolders(from, to)
	switch {
	case before == after:
		return after
	case from.Differs() == model.False && to.Differs() == model.False:
		// Helpers suppress the move.
		return before
	}
	// The prior value was stored under the helpers of its own name, so they apply too.
	if moved := before.WithConfigValue(after.Config); moved.Differs() == model.False {
		return moved
	}
	return after.WithValues(after.Node, before.GetPriorValue(), after.Config)
}
