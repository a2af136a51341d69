package rule

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Reinstall is a [Rule] for a machine that its user can choose to have wiped in
// place and not destroyed. A change has one of three outcomes: a replacement, a
// reinstall, or a plain update. Changing only the flag is a plain update.
//
// While the flag, or the user's list, is unknown, the plan is an update. An
// unknown value in On replaces if the flag is known to be off.
//
// The schema itself must not require replacement on a path in On or Also.
type Reinstall struct {
	// Enabled is the path of the flag. In an absent block it is off.
	Enabled string
	// On lists the paths whose change reinstalls if the flag is on, and replaces if not.
	On []string
	// Also lists paths that never replace. A change to one reinstalls if the
	// flag is on and its condition is true, and is otherwise a plain update.
	Also map[string]Condition
	// Allowed, if set, is the path of a list or set. There the user names those
	// of On and Also that may change in a plain update, whatever the flag says.
	Allowed string
	// Recompute lists the Computed attributes that a reinstall gives new values. That
	// does not replace the resource, even if a configured change to them would.
	Recompute []string
}

// AddTo implements [Rule].
func (r Reinstall) AddTo(c engine.Compiler) {
	c.Resolve(r.Enabled, engine.Bool)
	if len(r.On) == 0 {
		c.Errors.Addf("Reinstall has nothing in On")
	}
	for _, path := range r.listPaths() {
		if target, ok := c.Resolve(path, engine.Anything); ok {
			c.RejectForceNew("Reinstall", target)
		}
	}
	for _, path := range r.On {
		addReplacement(c, reinstallSource, anyChangeOrElement.While(And(Not(IsSet(r.Enabled)), r.isNotAllowed(path))), []string{path})
	}

	r.addDecision(c)
	if c.Needs.Meta {
		c.Errors.Addf("Reinstall cannot use Func, as Needed has no meta to ask again")
	}
	if r.Allowed != "" {
		list, _ := c.ResolveSingle(r.Allowed, engine.StringList)
		c.Needs = new(engine.Needs)
		c.AddCheck(r.checkAllowed(list))
	}
}

var reinstallSource = decision.NewSource("Reinstall")

// addDecision adds the step that decides on a reinstall, and plans its computed attributes.
func (r Reinstall) addDecision(c engine.Compiler) {
	isNeeded, name := r.getCondition().compile(c), r.String()
	c.AddDecision(name, isNeeded)
	recomputed := resolveRecomputed(c, r.Recompute)
	c.Reinstalled = append(c.Reinstalled, recomputed...)
	c.OnUpdate(func(run *engine.Run) {
		result := isNeeded(run, nil)
		run.Decide(name, result)
		if result == model.False {
			return
		}
		for _, target := range recomputed {
			// A reinstall is the alternative to a replacement, so it must not cause one.
			run.SetOmitted(reinstallSource, target, func(*model.Change) model.Value { return unknownThatNeverReplaces })
		}
	})
}

// String tells one Reinstall of a resource from another.
func (r Reinstall) String() string {
	return fmt.Sprintf("Reinstall(%s: %s)", r.Enabled, strings.Join(r.listPaths(), ", "))
}

func (r Reinstall) getCondition() Condition {
	var triggers []Condition
	for i, path := range r.listPaths() {
		trigger := And(Changed(path), r.isNotAllowed(path))
		if i >= len(r.On) {
			trigger = And(trigger, r.Also[path])
		}
		triggers = append(triggers, trigger)
	}
	return And(IsSet(r.Enabled), Or(triggers...))
}

func (r Reinstall) isNotAllowed(path string) Condition {
	if r.Allowed == "" {
		return Always
	}
	return Not(Equals(r.Allowed+".*", path))
}

func (r Reinstall) listPaths() []string {
	return slices.Concat(r.On, slices.Sorted(maps.Keys(r.Also)))
}

// checkAllowed rejects a misspelled name, which would otherwise cost the user a machine.
func (r Reinstall) checkAllowed(list model.Target) func(*engine.Run) {
	names := r.listPaths()
	literals := engine.NewLiterals(names...)
	return func(run *engine.Run) {
		if slices.ContainsFunc(run.GetChange(list, model.FromConfig).ListElements(nil), func(change *model.Change) bool {
			return change.Config.IsKnownNonNull() && !literals.Contains(change, change.Config)
		}) {
			run.Report(list.Path, "Unknown attribute name", "%s may contain only these names: %s.", list.Path, strings.Join(names, ", "))
		}
	}
}
