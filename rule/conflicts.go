package rule

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Conflicts lets the configuration set at most one of paths. A path can name a map key.
// Under a shared *, it applies to each block by itself.
//
// Null is absent, but "", 0 and false are not. An unknown value is checked once it is
// known. A value that is only in state is no conflict.
func Conflicts(paths ...string) Rule {
	return ruleFunc(func(c engine.Compiler) { addAtMostOne(c, resolveAlternatives(c, "Conflicts", paths)) })
}

// AtLeastOneOf requires that the configuration set one or more of paths. If they all lie
// in one block, it applies to each such block that the configuration has. A path counts as
// absent in the same cases as for [Conflicts].
func AtLeastOneOf(paths ...string) Rule {
	return ruleFunc(func(c engine.Compiler) { addAtLeastOne(c, resolveAlternatives(c, "AtLeastOneOf", paths)) })
}

// ExactlyOneOf is [Conflicts] and [AtLeastOneOf] together.
func ExactlyOneOf(paths ...string) Rule {
	return ruleFunc(func(c engine.Compiler) {
		targets := resolveAlternatives(c, "ExactlyOneOf", paths)
		addAtLeastOne(c, targets)
		addAtMostOne(c, targets)
	})
}

func resolveAlternatives(c engine.Compiler, ruleName string, paths []string) []model.Target {
	if distinct := slices.Compact(slices.Sorted(slices.Values(paths))); len(distinct) != len(paths) || len(paths) == 1 {
		c.Errors.Addf("%s needs two or more different paths, and has %q", ruleName, paths)
	}
	return c.ResolveAll(ruleName, paths, engine.Anything)
}

func addAtMostOne(c engine.Compiler, targets []model.Target) {
	// The later path is the one pointed at, and a map key's line is the harder to find.
	targets = slices.SortedStableFunc(slices.Values(targets), func(a, b model.Target) int { return getDiagnosticOrder(a) - getDiagnosticOrder(b) })
	for i, target := range targets {
		for _, earlier := range targets[:i] {
			alsoSet := newConfiguredPredicate(earlier)
			c.AddCheck(func(r *engine.Run) {
				for change := range r.Walk(target, model.FromConfig, nil) {
					if isConfigured(change) == model.True && alsoSet(r, change) == model.True {
						r.Report(change.RedactedPath(), "Conflicting arguments", "%s cannot be set together with %s. Keep one of them.", change.RedactedPath(), formatPath(earlier, change))
					}
				}
			})
		}
	}
}

func getDiagnosticOrder(target model.Target) int {
	if target.Path[len(target.Path)-1].Kind == attrpath.Key {
		return 1
	}
	return 0
}

// formatPath returns target's path for a message, with the elements that it shares with within named.
func formatPath(target model.Target, within *model.Change) attrpath.Path {
	path := slices.Clone(target.Path)
	for i, step := range path {
		if step.Kind == attrpath.Key && slices.ContainsFunc(target.Chain[:i], func(n *model.Node) bool { return n.Sensitive }) {
			path[i] = attrpath.Step{Kind: attrpath.Every}
		}
	}
	if shared := within.FindSharedElement(target); shared != nil {
		copy(path, shared.RedactedPath())
	}
	return path
}

func addAtLeastOne(c engine.Compiler, targets []model.Target) {
	if len(targets) == 0 {
		return
	}
	predicates := make([]engine.Predicate, len(targets))
	for i, target := range targets {
		predicates[i] = newConfiguredPredicate(target)
	}
	anySet, block := engine.AnyOf(predicates), findSharedBlock(targets)
	check := func(r *engine.Run, within *model.Change, path attrpath.Path) {
		if anySet(r, within) != model.False {
			return
		}
		names := make([]string, len(targets))
		for i, target := range targets {
			names[i] = formatPath(target, within).String()
		}
		r.Report(path, "Missing required argument", "One of these must be set: %s.", strings.Join(names, ", "))
	}
	c.AddCheck(func(r *engine.Run) {
		if block.Path == nil {
			check(r, nil, nil)
			return
		}
		for change := range r.Walk(block, model.FromConfig, nil) {
			if change.Config.IsKnownNonNull() {
				check(r, change, change.RedactedPath())
			}
		}
	})
}

// findSharedBlock returns the innermost block or object that all of targets lie in, if there is one.
func findSharedBlock(targets []model.Target) (block model.Target) {
	first := targets[0]
	for i, n := range first.Chain {
		if slices.ContainsFunc(targets, func(target model.Target) bool { return len(target.Path) <= i+1 || target.Path[i] != first.Path[i] }) {
			break
		}
		if n.Kind == model.Object {
			block = model.Target{Path: first.Path[:i+1], Chain: first.Chain[:i+1]}
		}
	}
	return block
}
