package combined

import "slices"

// Shrink cuts story down, in place, for as long as it fails in the same way.
func Shrink(story *Story, bind Binding) Report {
	best := Play(story, bind)
	s := &shrinker{stillFails: func() bool {
		report := Play(story, bind)
		if report.Failure != best.Failure {
			return false
		}
		best = report
		return true
	}}
	r := story.Resource
	for s.hasShrunk = true; s.hasShrunk; {
		s.hasShrunk = false
		dropEach(s, &story.Steps, func(Step) bool { return true })
		dropEach(s, &r.Rules, func(Rule) bool { return true })
		dropEach(s, &r.Fields, func(f *Field) bool {
			return r.canDrop(f) && !slices.ContainsFunc(story.Steps, func(step Step) bool { return slices.Contains(step.Ignore, f.Name) })
		})
		for _, p := range paths(nil, r.Fields) {
			f := p.last()
			dropEach(s, &f.Fields, func(inner *Field) bool {
				return len(f.Fields) > 1 && (f.Single || inner != f.key()) && r.canDrop(inner)
			})
			try(s, &f.ForceNew, false, f.ForceNew)
			try(s, &f.Extra, false, f.Extra)
			try(s, &f.Above, false, f.Above)
		}
		for i, step := range story.Steps {
			at := &story.Steps[i]
			try(s, &at.Drift, nil, step.Drift != nil)
			try(s, &at.Import, false, step.Import)
			try(s, &at.Ignore, nil, step.Ignore != nil)
			try(s, &at.Config, asObject(known(step.Config)), hasUnknown(step.Config))
		}
	}
	return best
}

type shrinker struct {
	// stillFails runs the test case again, and reports whether it has the original kind of failure.
	stillFails func() bool
	hasShrunk  bool
}

// try assigns simpler to target if differs is true, and reverts that unless the test case still fails.
func try[T any](s *shrinker, target *T, simpler T, differs bool) {
	if !differs {
		return
	}
	original := *target
	*target = simpler
	if s.stillFails() {
		s.hasShrunk = true
	} else {
		*target = original
	}
}

func dropEach[T any](s *shrinker, list *[]T, canDrop func(T) bool) {
	for i, item := range slices.Backward(*list) {
		try(s, list, without(*list, i), canDrop(item))
	}
}

// canDrop reports whether no rule names f.
func (r *Resource) canDrop(f *Field) bool {
	return !slices.ContainsFunc(r.Rules, func(rule Rule) bool {
		return slices.Contains(rule.Path, f) || rule.Recompute == f || rule.When != nil && slices.Contains(rule.When.Path, f)
	})
}
