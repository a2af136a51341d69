package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Host is the plan that rules act on.
type Host interface {
	// HasChanges reports whether the plan has any change so far.
	HasChanges() bool
	// ShowsChange reports whether the unknown value at change counts as a change in the plan.
	ShowsChange(change *model.Change) bool
	// IsReplacement reports whether the schema, or code other than the rules, makes the plan a replacement.
	IsReplacement() bool
	// Replace makes the plan a replacement because of change.
	Replace(change *model.Change) error
	// Set plans value for an attribute that the configuration omits.
	Set(change *model.Change, value model.Value) error
}

// Run is one validation or plan of one resource.
type Run struct {
	*model.View
	Ctx context.Context
	// Host is nil outside a plan.
	Host Host
	// Meta is the provider's data.
	Meta any
	// Revalidating is set while a check that has passed validate runs again in the plan.
	Revalidating bool

	// Decided contains the result of each of the program's Decisions.
	Decided     map[string]model.Tribool
	Diagnostics []Diagnostic
	// Err is the first failure that the configuration did not cause.
	Err error
	// Redirects is that of the model.Resource.
	Redirects []model.Redirect

	// isWarning is the severity of the check or step that is running.
	isWarning bool
	// plansKnownValue is [Needs.PlansKnownValue] for the step that is running.
	plansKnownValue bool
	// plannedPaths contains the result of formatPathKey for each value that such a step has planned.
	plannedPaths map[string]bool
	// reported contains the Detail of each diagnostic.
	reported map[string]bool
	// funcResults caches the result of each Func condition.
	funcResults map[*funcCondition]model.Tribool
	hasReplaced bool
	// diagnosticsIfReplaced count only if the plan turns out to be a replacement.
	diagnosticsIfReplaced []Diagnostic
}

// Diagnostic is an error or a warning for the user.
type Diagnostic struct {
	// Path ends before the first *, since Terraform cannot point inside a set.
	Path            attrpath.Path
	Summary, Detail string
	IsWarning       bool
}

func (r *Run) newDiagnostic(path attrpath.Path, summary, format string, args ...any) Diagnostic {
	if i := slices.IndexFunc(path, func(step attrpath.Step) bool { return step.Kind == attrpath.Every }); i >= 0 {
		path = path[:i]
	}
	return Diagnostic{Path: path, Summary: summary, Detail: fmt.Sprintf(format, args...), IsWarning: r.isWarning}
}

// HostReplacesOnUnknown reports whether the provider's own code would replace
// the resource for an unknown value at change. It is false if the host cannot ask.
func (r *Run) HostReplacesOnUnknown(change *model.Change) bool {
	host, canAsk := r.Host.(interface{ ReplacesOnUnknown(*model.Change) bool })
	return canAsk && host.ReplacesOnUnknown(change)
}

// HasError reports whether the run has failed or has a diagnostic that is not a warning.
func (r *Run) HasError() bool {
	return r.Err != nil || slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return !d.IsWarning })
}

// Report adds a diagnostic, unless the run already has it.
func (r *Run) Report(path attrpath.Path, summary, format string, args ...any) {
	diagnostic := r.newDiagnostic(path, summary, format, args...)
	if r.reported[diagnostic.Detail] && slices.ContainsFunc(r.Diagnostics, diagnostic.isRepeatOf) {
		return
	}
	if r.reported == nil {
		r.reported = make(map[string]bool)
	}
	r.reported[diagnostic.Detail] = true
	r.Diagnostics = append(r.Diagnostics, diagnostic)
}

func (d Diagnostic) isRepeatOf(other Diagnostic) bool {
	return d.Detail == other.Detail && d.IsWarning == other.IsWarning
}

// ReportIfReplaced adds a diagnostic that counts only if the plan turns out to be a replacement.
func (r *Run) ReportIfReplaced(path attrpath.Path, summary, format string, args ...any) {
	r.diagnosticsIfReplaced = append(r.diagnosticsIfReplaced, r.newDiagnostic(path, summary, format, args...))
}

// Fail records err, if it is the first.
func (r *Run) Fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// Replace makes the plan a replacement because of change.
func (r *Run) Replace(source decision.Source, change *model.Change) {
	change = r.findReplacingChange(change)
	r.logDecision(source, change, decision.Replaced)
	r.hasReplaced = true
	if err := r.Host.Replace(change); err != nil {
		path := change.RedactedPath()
		r.Report(path, "Cannot plan a replacement", "%s: %v.", path, err)
	}
}

func (r *Run) logDecision(source decision.Source, change *model.Change, effect string) {
	if decision.IsEnabled(r.Ctx) {
		decision.Report(r.Ctx, source.NewRecord(change.RedactedPath().String(), effect))
	}
}

// PlannedNull is the result of a function for [Run.SetOmitted] that plans null.
var PlannedNull = model.Value{Defaulted: true}

// SetOmitted plans the result of getValue for each attribute at target that the
// configuration omits. Later rules see that value. A null result other than
// [PlannedNull] leaves the plan as it is.
func (r *Run) SetOmitted(source decision.Source, target model.Target, getValue func(*model.Change) model.Value) {
	if depth := findComputedOnlyAncestor(target); depth >= 0 {
		r.setInsideComputed(source, target, depth, getValue)
		return
	}
	var changes []*model.Change
	var values []model.Value
	for change := range r.Walk(target, model.FromConfig, nil) {
		if !isSettable(change) {
			continue
		}
		value := getValue(change)
		if value.IsNull() && !value.Defaulted {
			continue
		}
		if r.equalsPriorValue(change, value) {
			value = change.Prior
		} else {
			r.logDecision(source, change, decision.Planned)
		}
		changes, values = append(changes, change), append(values, value)
	}
	// Override clears the cached results of conditions, so it comes after all of them.
	for i, change := range changes {
		r.Override(change, values[i])
		r.Fail(r.Host.Set(change, values[i]))
		r.recordPlanned(change)
	}
}

func (r *Run) recordPlanned(change *model.Change) {
	if !r.plansKnownValue {
		return
	}
	if r.plannedPaths == nil {
		r.plannedPaths = make(map[string]bool)
	}
	r.plannedPaths[formatPathKey(change)] = true
}

// IsPlanned reports whether an earlier step has chosen the value at change, and not only made it unknown.
func (r *Run) IsPlanned(change *model.Change) bool { return r.plannedPaths[formatPathKey(change)] }

// formatPathKey includes the index of an element of a set, which Path.String omits.
func formatPathKey(change *model.Change) string { return fmt.Sprintf("%#v", change.Path()) }

func isSettable(change *model.Change) bool {
	hasParent := change.Parent == nil || change.Parent.Config.IsKnownNonNull()
	return hasParent && change.Node.IsOmitted(change.Config)
}

func (r *Run) equalsPriorValue(change *model.Change, value model.Value) bool {
	switch {
	case r.Creating, !change.Prior.IsKnownNonNull():
		return false
	case value.IsNull():
		return change.Node.EqualsNull(change.Prior)
	}
	return change.WithConfigValue(value).Differs() == model.False
}

// Decide records the result of one of the program's Decisions.
func (r *Run) Decide(name string, result model.Tribool) {
	if r.Decided == nil {
		r.Decided = make(map[string]model.Tribool)
	}
	r.Decided[name] = result
}
