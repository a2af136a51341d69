package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Rule adds checks and steps to a program.
type Rule interface {
	AddTo(Compiler)
}

// Dialect contains the differences between SDKv2 and the framework that affect compilation.
type Dialect struct {
	// Replace is the prefix of the replacing rules' names: "ForceNew" or "Replace".
	Replace string
	// StaticReplace is how the schema itself requires replacement, for error messages.
	StaticReplace string
	// IsSDKv2 means that only top-level attributes can be planned, and that there is no private state.
	IsSDKv2 bool
	// NoSchemaFuncs means that the schema was read by reflection, so its functions cannot be called.
	NoSchemaFuncs bool
}

// Program is a list of rules, compiled for one resource.
type Program struct {
	// Resource is nil if only the syntax of paths is validated.
	Resource *model.Resource
	Dialect  Dialect
	// Plans lists the top-level attributes that rules plan values for.
	Plans []string
	// Replaces lists the top-level attributes whose change a rule can turn into a replacement.
	Replaces []string
	// Recomputes lists the attributes that keep their prior value unless a rule plans another.
	Recomputes []model.Target
	// Reinstalled lists those that a reinstall makes unknown. That must not replace the resource.
	Reinstalled []model.Target
	// SplitValues lists the values that CRUD functions see differently from the plan and state.
	SplitValues []SplitValue
	// Decisions contains the results that Update can ask for, by the name that their rule gives them.
	Decisions map[string]*Decision
	// Paired lists the collections that PairBy has given a key.
	Paired []*model.Node
	// Digests maps the path of each tracked write-only attribute to the path of its digest.
	Digests map[string]string

	checks   []check
	steps    []step
	deferred []func()
}

// Decision is a predicate that a rule evaluates in the plan, and that Update can evaluate again.
type Decision struct {
	Evaluate Predicate
	// PlannedLater lists the attributes that only steps after the rule plan values for.
	PlannedLater []string

	needs *Needs
}

// AddDecision registers the predicate of the rule that is being compiled under name.
func (c Compiler) AddDecision(name string, evaluate Predicate) {
	if c.Decisions == nil {
		c.Decisions = make(map[string]*Decision)
	}
	c.Decisions[name] = &Decision{needs: c.Needs, Evaluate: func(r *Run, within *model.Change) model.Tribool {
		r.Redirects = c.Resource.Redirects
		return evaluate(r, within)
	}}
}

// check reports diagnostics about the configuration.
type check struct {
	run func(*Run)
	// needsPlan means that validate may be unable to decide the check.
	needsPlan bool
	isWarning bool
}

// step acts on the plan.
type step struct {
	run   func(*Run)
	needs *Needs
	// isWarning means that the step only reports warnings.
	isWarning bool
}

// Finish ends the compilation, and the declarations on the resource.
func (p *Program) Finish() {
	for _, validate := range p.deferred {
		validate()
	}
	p.deferred = nil
	p.sortSteps()
	p.sortSplitValues()
	if p.Resource != nil {
		p.Resource.Finish()
	}
}

// HasChecks reports whether [Program.Validate] has anything to do.
func (p *Program) HasChecks() bool { return len(p.checks) > 0 }

// IsEmpty reports whether [Program.Plan] has nothing to do.
func (p *Program) IsEmpty() bool { return len(p.checks)+len(p.steps) == 0 }

// CountWarnings returns the number of checks and steps that report warnings.
func (p *Program) CountWarnings() (count int) {
	for _, check := range p.checks {
		if check.isWarning {
			count++
		}
	}
	for _, step := range p.steps {
		if step.isWarning {
			count++
		}
	}
	return count
}

// MayReplace reports whether a change to target can replace the resource.
func (p *Program) MayReplace(target model.Target) bool {
	return target.Node().ForceNew || slices.Contains(p.Replaces, target.Path[0].Name)
}

// Validate runs the checks on a view that has only a configuration.
func (p *Program) Validate(r *Run) {
	for _, check := range p.checks {
		check.run(r)
	}
}

// Plan runs the steps, and the checks that need a plan. If wasValidated is false, it runs every check.
func (p *Program) Plan(r *Run, wasValidated bool) {
	for _, check := range p.checks {
		switch {
		case !wasValidated:
			check.run(r)
		case check.needsPlan:
			r.revalidate(check.run)
		}
	}
	for _, step := range p.steps {
		step.run(r)
	}
	if len(r.diagnosticsIfReplaced) == 0 {
		return
	}
	if r.hasReplaced || r.Host.IsReplacement() {
		r.Diagnostics = append(r.Diagnostics, r.diagnosticsIfReplaced...)
	}
}

// Warn runs only the part of Plan that reports warnings, for an SDK that cannot return them from a plan.
func (p *Program) Warn(r *Run) {
	for _, check := range p.checks {
		if check.isWarning && check.needsPlan {
			r.revalidate(check.run)
		}
	}
	for _, step := range p.steps {
		if step.isWarning {
			step.run(r)
		}
	}
}

// revalidate adds the diagnostics of check that only the plan can show. If the
// configuration alone shows one, validate has either reported it as a warning, or
// passed because the value is one that ignore_changes has copied from state since.
func (r *Run) revalidate(check func(*Run)) {
	count := len(r.Diagnostics)
	r.Revalidating = true
	check(r)
	r.Revalidating = false
	if len(r.Diagnostics) == count {
		return
	}
	configOnly := &Run{View: &model.View{Config: r.Config}, Ctx: r.Ctx}
	check(configOnly)
	r.Diagnostics = slices.DeleteFunc(r.Diagnostics, func(d Diagnostic) bool { return configOnly.reported[d.Detail] })
}
