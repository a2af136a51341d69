package engine

import (
	"iter"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Walk is [model.View.Walk] with the program's redirects applied.
func (r *Run) Walk(target model.Target, source model.ValueSource, within *model.Change) iter.Seq[*model.Change] {
	if source == model.FromConfig {
		return r.View.Walk(target, source, within)
	}
	i := slices.IndexFunc(r.Redirects, func(redirect model.Redirect) bool { return redirect.Contains(target.Path) })
	// A shared element comes from a walk that is already redirected.
	if i < 0 || within.FindSharedElement(target) != nil {
		return r.View.Walk(target, source, within)
	}
	prefix := r.Redirects[i].Target
	original := r.GetChange(prefix, GetValueSource(source))
	converted := original
	for _, redirect := range r.Redirects[i:] {
		if slices.Equal(redirect.Target.Path, prefix.Path) {
			converted = redirect.Convert(r.View, source, converted)
		}
	}
	if converted == original {
		return r.View.Walk(target, source, within)
	}
	return converted.WalkFrom(target, source)
}

// WithoutRedirects returns predicate as it is for the attributes' own values. It is false if no redirect concerns target.
func WithoutRedirects(target model.Target, predicate Predicate) Predicate {
	return func(r *Run, within *model.Change) model.Tribool {
		redirects := r.Redirects
		if !slices.ContainsFunc(redirects, func(redirect model.Redirect) bool { return redirect.Contains(target.Path) }) {
			return model.False
		}
		r.Redirects = nil
		defer func() { r.Redirects = redirects }()
		return predicate(r, within)
	}
}

// GetValueSource returns the source that reads the same values as source, and skips none.
func GetValueSource(source model.ValueSource) model.ValueSource {
	if source == model.FromChanges {
		return model.FromPlan
	}
	return source
}

// findReplacingChange returns the change that Terraform can replace the resource for, given one that Walk has yielded.
func (r *Run) findReplacingChange(change *model.Change) *model.Change {
	for _, redirect := range r.Redirects {
		if redirect.FindChanged != nil && redirect.Contains(change.Path()) {
			return redirect.FindChanged(r.View)
		}
	}
	return change
}

// RejectEnclosedRename reports an error if target reaches a renamed attribute other than
// by its own path. Walk would then take a move between the two names for a change.
func (c Compiler) RejectEnclosedRename(ruleName string, target model.Target) {
	c.Defer(func() {
		i := slices.IndexFunc(c.Resource.Redirects, func(redirect model.Redirect) bool {
			return redirect.FindChanged != nil && !redirect.Contains(target.Path) && overlaps(target.Path, redirect.Target.Path)
		})
		if i >= 0 {
			c.Errors.Addf("%s on %q includes the renamed %q, so moving the value would count as a change; write %[3]q and the other fields as separate paths",
				ruleName, target.Path, c.Resource.Redirects[i].Target.Path)
		}
	})
}

// overlaps reports whether a and b can select the same value, or one a value inside the other's.
func overlaps(a, b attrpath.Path) bool {
	length := min(len(a), len(b))
	return slices.EqualFunc(a[:length], b[:length], func(stepA, stepB attrpath.Step) bool {
		return stepA == stepB || stepA.Kind == attrpath.Every || stepB.Kind == attrpath.Every
	})
}
