package rule

import (
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// ReplaceIf replaces the resource on any real change to paths while c is true.
//
//   - An unknown value at a path replaces, as under static ForceNew or RequiresReplace.
//   - Under *, adding or removing a block that has the field replaces.
//   - On a block, an edit to any of its fields replaces.
//   - While c is unknown, the plan is an update.
//
// The schema itself must not require replacement on these paths.
func ReplaceIf(c Condition, paths ...string) Rule {
	source := decision.NewSource("ReplaceIf", engine.Condition(c))
	return ruleFunc(func(compiler engine.Compiler) {
		addReplacement(compiler, source.WithName(compiler.Dialect.Replace+"If"), anyChangeOrElement.While(c), paths)
	})
}

// ReplaceOn replaces the resource when a value at paths makes the transition t.
// While that depends on an unknown value, the plan is an update.
//
// The schema itself must not require replacement on these paths.
func ReplaceOn(t Transition, paths ...string) Rule {
	source := decision.NewSource("ReplaceOn", t.source)
	return ruleFunc(func(c engine.Compiler) { addReplacement(c, source.WithName(c.Dialect.Replace+"On"), t, paths) })
}

func addReplacement(c engine.Compiler, source decision.Source, t Transition, paths []string) {
	if c.StaticSource != nil {
		source = *c.StaticSource
	}
	// As under static ForceNew, an unknown value is a change. A digest is unknown whenever its value is ephemeral.
	assumesChange := func(r *engine.Run, change *model.Change) bool {
		switch {
		case !change.Config.ContainsUnknown(), isDigest(c, change):
			return false
		case c.StaticSource != nil, c.Dialect.NoSchemaFuncs, change.HasCustomSuppressor():
			// The SDK's flag acts only on what its diff shows, Build can force nothing
			// else, and a custom suppressor may have suppressed the change.
			return r.Host.ShowsChange(change)
		}
		return true
	}
	targets, evaluate := t.compileWith(c, source.Name(), paths, assumesChange)
	for _, target := range targets {
		c.DeclareReplacement(target)
		if t.countsOnly {
			c.RejectForceNewOnPath(source.Name(), target)
		} else {
			c.RejectForceNew(source.Name(), target)
		}
		c.OnUpdate(func(r *engine.Run) {
			for change := range r.Walk(target, model.FromChanges, nil) {
				if !change.Config.NeverReplaces() && c.RequiresReplace(evaluate(r, change)) {
					r.Replace(source, change)
					return
				}
			}
		})
	}
}

// Forbid fails the plan when a value at paths makes the transition t, even if
// the resource is being replaced for another cause. The user reads reason, so
// say what to do instead. To reject every change to a value, use [AnyChange].
//
// In an update, an unknown value is checked during apply, before Update runs. In a
// replacement there is no prior value left to compare it with, so an unknown value fails
// the plan.
func Forbid(t Transition, reason string, paths ...string) Rule {
	return ruleFunc(func(c engine.Compiler) {
		c.ValidateReason("Forbid", reason)
		targets, evaluate := t.compile(c, "Forbid", paths)
		for _, target := range targets {
			c.ValidateComparable(target)
			c.CheckOnUpdate(func(r *engine.Run) {
				for change := range r.Walk(target, model.FromChanges, nil) {
					// Such a value only records what state lacked, as after an import.
					if !change.Config.NeverReplaces() {
						reportForbidden(r, change, evaluate(r, change), reason)
					}
				}
			})
		}
	})
}

func reportForbidden(r *engine.Run, change *model.Change, isMade model.Tribool, reason string) {
	switch isMade {
	case model.True:
		path := change.RedactedPath()
		r.Report(path, "Change not allowed", "%s cannot change in this way: %s", path, reason)
	case model.Unknown:
		path := change.RedactedPath()
		r.ReportIfReplaced(path, "Change cannot be checked",
			"The resource is to be replaced, and a value that is not yet known decides whether %s changes in a way that is not allowed: %s. "+
				"First apply the resources that the value comes from, with -target, and then plan again.", path, reason)
	}
}
