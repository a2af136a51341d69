package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Compiler validates rules against a resource and adds them to a program. It is
// passed by value, so a rule that wraps others changes its options only for those.
type Compiler struct {
	*Program
	Errors *errlist.List
	// Needs belongs to the rule that is being compiled.
	Needs *Needs

	// ReplaceIfUnknown makes an unknown decision replace the resource.
	ReplaceIfUnknown bool
	// IsWarning makes the rule's diagnostics warnings.
	IsWarning bool
	// StaticSource, if set, names the schema flag that a replacing rule implements.
	StaticSource *decision.Source

	// Source is what conditions read.
	Source model.ValueSource
	// OnPriorState compiles a condition as it was when the prior state was applied.
	OnPriorState bool
	// InHelper is set for the condition of a helper.
	InHelper bool
	// CountsMoves makes Changed true for a value that only moves between attributes.
	CountsMoves bool
	// Negated is set inside an odd number of Not conditions.
	Negated bool
}

// Needs records what one rule depends on.
type Needs struct {
	// Plan means that the configuration alone cannot decide the rule's conditions.
	Plan bool
	// Meta means that a condition needs the provider's data.
	Meta bool
	// PlansKnownValue means that the rule plans values, and does not only make them unknown.
	PlansKnownValue bool

	// reads and plans contain names of top-level attributes.
	reads, plans []string
	// readPaths and plannedPaths contain the complete paths.
	readPaths, plannedPaths []attrpath.Path
}

// NewCompiler returns a compiler for an empty program.
func NewCompiler(resource *model.Resource, dialect Dialect, errs *errlist.List) Compiler {
	return Compiler{Program: &Program{Resource: resource, Dialect: dialect}, Errors: errs, Needs: new(Needs)}
}

// Add compiles one rule.
func (c Compiler) Add(rule Rule) {
	if rule == nil {
		c.Errors.Addf("a rule is nil")
		return
	}
	c.Needs = new(Needs)
	rule.AddTo(c)
}

// AddCheck adds a check of the configuration. Compile its conditions first.
func (c Compiler) AddCheck(run func(*Run)) {
	c.checks = append(c.checks, check{run: c.withOptions(run), needsPlan: c.Needs.Plan, isWarning: c.IsWarning})
}

// OnPlan adds a step that runs in every plan.
func (c Compiler) OnPlan(run func(*Run)) {
	c.steps = append(c.steps, step{run: c.withOptions(run), needs: c.Needs})
}

// OnUpdate adds a step that does not run on create.
func (c Compiler) OnUpdate(run func(*Run)) {
	c.OnPlan(func(r *Run) {
		if !r.Creating {
			run(r)
		}
	})
}

// CheckOnUpdate is OnUpdate for a step that only reports diagnostics.
func (c Compiler) CheckOnUpdate(run func(*Run)) {
	c.OnUpdate(run)
	c.steps[len(c.steps)-1].isWarning = c.IsWarning
}

// withOptions gives run the options of its rule, and the redirects of all rules, including later ones.
func (c Compiler) withOptions(run func(*Run)) func(*Run) {
	return func(r *Run) {
		r.isWarning, r.plansKnownValue, r.Redirects = c.IsWarning, c.Needs.PlansKnownValue, c.Resource.Redirects
		run(r)
		r.isWarning = false
	}
}

// Defer postpones validate until every rule has made its declarations.
func (c Compiler) Defer(validate func()) { c.deferred = append(c.deferred, validate) }

// Resolve validates a path that the rule reads. The node at its end must satisfy constraint.
func (c Compiler) Resolve(path string, constraint Constraint) (model.Target, bool) {
	target, ok := c.resolve(path, constraint)
	if ok {
		c.Needs.reads = append(c.Needs.reads, target.Path[0].Name)
		c.Needs.readPaths = append(c.Needs.readPaths, target.Path)
	}
	return target, ok
}

func (c Compiler) resolve(pathString string, constraint Constraint) (model.Target, bool) {
	path, err := attrpath.Parse(pathString)
	target := model.Target{Path: path}
	if err == nil && c.Resource != nil {
		target, err = c.Resource.Resolve(path)
	}
	switch {
	case err != nil:
		c.Errors.Addf("%v", err)
	case c.Resource == nil:
		// Only the syntax can be validated.
	case !constraint.Accepts(target.Node()):
		c.Errors.Addf("path %q is not %s", pathString, constraint.Name)
	default:
		target.RulePaths = []attrpath.Path{path}
		return target, true
	}
	return model.Target{Path: path}, false
}

// ResolveAll is Resolve for the paths of the rule ruleName, which must have at least one.
func (c Compiler) ResolveAll(ruleName string, paths []string, constraint Constraint) (targets []model.Target) {
	if len(paths) == 0 {
		c.Errors.Addf("%s has no path", ruleName)
	}
	for _, path := range paths {
		if target, ok := c.Resolve(path, constraint); ok {
			targets = append(targets, target)
		}
	}
	return targets
}

// LinkTargets gives each target the paths of all, for a rule that a change to any of them triggers.
func LinkTargets(targets []model.Target) []model.Target {
	paths := make([]attrpath.Path, len(targets))
	for i, target := range targets {
		paths[i], targets[i].RulePaths = target.Path, paths
	}
	return targets
}

// ResolveSingle is Resolve for a path that must name one value.
func (c Compiler) ResolveSingle(path string, constraint Constraint) (model.Target, bool) {
	target, ok := c.Resolve(path, constraint)
	if ok && target.Path.HasEvery() {
		c.Errors.Addf("path %q must name one value, without *", path)
		return target, false
	}
	return target, ok
}

// ResolveSettable validates the path of a computed attribute that the rule plans a value for.
func (c Compiler) ResolveSettable(path string, constraint Constraint) (model.Target, bool) {
	target, ok := c.resolve(path, constraint)
	switch {
	case !ok:
		return target, false
	case !isComputed(target):
		c.Errors.Addf("path %q is not Computed", path)
	case c.Dialect.IsSDKv2 && len(target.Path) > 1, c.Dialect.IsSDKv2 && path == "id":
		c.Errors.Addf("path %q must be a top-level attribute other than id: the SDK can set no other", path)
	case target.Path[len(target.Path)-1].Kind != attrpath.Attr:
		c.Errors.Addf("path %q must end at an attribute", path)
	default:
		name := target.Path[0].Name
		c.Plans, c.Needs.plans = append(c.Plans, name), append(c.Needs.plans, name)
		c.Needs.plannedPaths = append(c.Needs.plannedPaths, target.Path)
		return target, true
	}
	return target, false
}

// isComputed is also true for a field of a computed-only attribute, which has no flags of its own.
func isComputed(target model.Target) bool {
	return target.Node().Computed || slices.ContainsFunc(target.Chain, func(n *model.Node) bool { return n.Computed && !n.IsConfigurable() })
}

// RequiresReplace reports whether the result of a rule's test replaces the resource.
func (c Compiler) RequiresReplace(result model.Tribool) bool {
	if result == model.Unknown {
		return c.ReplaceIfUnknown
	}
	return result == model.True
}
