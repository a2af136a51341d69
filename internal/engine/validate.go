package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// ValidateComparable reports an error if a change to target cannot be detected.
func (c Compiler) ValidateComparable(target model.Target) {
	for i, n := range target.Chain {
		switch {
		case n.WriteOnly:
			c.Errors.Addf("path %q is write-only, so there is no prior value to compare with; list TrackWriteOnly before this rule", target.Path)
		case i > 0 && !n.IsElement() && !n.IsConfigurable() && target.Chain[0].IsConfigurable():
			c.Errors.Addf("path %q is only computed, so no plan changes it", target.Path)
		case n.UnsupportedReason != "":
			c.Errors.Addf("path %q: %s", target.Path, n.UnsupportedReason)
		}
	}
	forEachDescendant(target.Node(), target.Path, func(n *model.Node, path attrpath.Path) {
		if n.UnsupportedReason != "" {
			c.Errors.Addf("path %q contains %s: %s", target.Path, path, n.UnsupportedReason)
		}
	})
	c.RequireForm(target)
}

// RequireForm reports an error if target is inside blocks that have a key, and has a
// custom suppressor but no form. The SDK calls that suppressor only by index.
func (c Compiler) RequireForm(target model.Target) {
	leaf, path := target.Node(), target.Path
	if leaf.IsCollection() {
		leaf, path = leaf.Elem, path.With(attrpath.Step{Kind: attrpath.Every})
	}
	hasSuppressor := hasCustomSuppressor(target) || leaf.HasCustomSuppressor
	if !leaf.IsPrimitive() || !hasSuppressor {
		return
	}
	// The PairBy that declares the key or the form may come later.
	c.Defer(func() {
		for i, n := range target.Chain {
			if slices.Contains(c.Paired, n) && i+2 < len(path) && !leaf.HasExplicitForm {
				c.Errors.Addf("path %q has a suppressor, which cannot follow a block that moves; give PairBy a form for %q", target.Path, path[i+2:])
			}
		}
	})
}

// hasCustomSuppressor reports whether the attribute that target ends in has a custom suppressor.
func hasCustomSuppressor(target model.Target) bool {
	if target.Node().HasCustomSuppressor {
		return true
	}
	return target.Node().IsElement() && target.Chain[len(target.Chain)-2].HasCustomSuppressor
}

// ValidateReadable reports an error if the planned value of target cannot be known.
func (c Compiler) ValidateReadable(target model.Target) {
	if c.Dialect.NoSchemaFuncs && !c.InHelper && target.Node().HasStateFunc {
		c.Errors.Addf("path %q has a StateFunc, which Build cannot call to learn the planned value; use Attach", target.Path)
	}
}

// ValidateReason reports an error if reason is a path, as it is if the author has left the reason out.
func (c Compiler) ValidateReason(ruleName, reason string) {
	path, err := attrpath.Parse(reason)
	if err != nil || c.Resource == nil || c.Resource.Attribute(path[0].Name) == nil {
		return
	}
	if _, err := c.Resource.Resolve(path); err == nil {
		c.Errors.Addf("%s takes a reason before its paths, and %q is a path", ruleName, reason)
	}
}

// DeclareReplacement records that a rule decides whether a change to target replaces the resource.
func (c Compiler) DeclareReplacement(target model.Target) {
	c.Replaces = append(c.Replaces, target.Path[0].Name)
	c.ValidateComparable(target)
}

// RejectForceNew reports an error if the schema replaces on a change to target, or to a value inside it.
func (c Compiler) RejectForceNew(ruleName string, target model.Target) {
	c.RejectForceNewOnPath(ruleName, target)
	forEachDescendant(target.Node(), target.Path, func(n *model.Node, path attrpath.Path) { c.rejectForceNew(ruleName, n, path) })
}

// RejectForceNewOnPath is RejectForceNew without the values inside target.
func (c Compiler) RejectForceNewOnPath(ruleName string, target model.Target) {
	for i, n := range target.Chain {
		// In SDKv2 the flag on enclosing blocks applies only to their count.
		isCountOnly := c.Dialect.IsSDKv2 && n.IsObjectCollection() && i < len(target.Chain)-1
		if !isCountOnly {
			c.rejectForceNew(ruleName, n, target.Path[:i+1])
		}
	}
}

func (c Compiler) rejectForceNew(ruleName string, n *model.Node, path attrpath.Path) {
	if n.ForceNew {
		c.Errors.Addf("%q has %s, which would replace the resource whatever %s decides; remove it", path, c.Dialect.StaticReplace, ruleName)
	}
}

// RejectSensitiveCopy reports an error if a rule would copy a sensitive value, at any depth of from, to one that is not sensitive.
func (c Compiler) RejectSensitiveCopy(ruleName string, from, to model.Target) {
	switch {
	case to.IsSensitive():
	case from.IsSensitive():
		c.Errors.Addf("%s copies the sensitive %q to %q, where a plan would print it; mark %[3]q sensitive", ruleName, from.Path, to.Path)
	default:
		for _, child := range from.Node().Children() {
			c.RejectSensitiveCopy(ruleName, appendChild(from, child), findCopyTarget(to, child))
		}
	}
}

// findCopyTarget returns the counterpart of child in to. If to has none, all of it derives from child.
func findCopyTarget(to model.Target, child *model.Node) model.Target {
	for _, candidate := range to.Node().Children() {
		if candidate.Name == child.Name {
			return appendChild(to, candidate)
		}
	}
	return to
}

func appendChild(target model.Target, child *model.Node) model.Target {
	return model.Target{Path: target.Path.With(child.Step()), Chain: append(slices.Clip(target.Chain), child)}
}

func forEachDescendant(n *model.Node, path attrpath.Path, visit func(*model.Node, attrpath.Path)) {
	for _, child := range n.Children() {
		childPath := path.With(child.Step())
		visit(child, childPath)
		forEachDescendant(child, childPath, visit)
	}
}
