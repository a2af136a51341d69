package combined

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
)

func (p *sdkProvider) rules(r *Resource) (rules []customizediff.Rule) {
	paired := map[*Field]bool{}
	for i, described := range r.Rules {
		rule, text := p.rule(described)
		// One PairBy serves every rule on its list, so only some of the later rules repeat it.
		for depth, f := range slices.Backward(described.Path) {
			if list := described.Path[:depth+1].String(); f.needsPairBy() && (!paired[f] || i%2 == 1) {
				rules = append(rules, customizediff.PairBy(list, f.key().Name, nil))
				text = fmt.Sprintf("PairBy(%q, %q, nil)\n%s", list, f.key().Name, text)
				paired[f] = true
			}
		}
		rules, p.source = append(rules, rule), p.source+text+"\n"
	}
	return rules
}

func (p *sdkProvider) rule(r Rule) (customizediff.Rule, string) {
	path := r.Path.String()
	switch r.Kind {
	case ReplaceIf:
		when, text := sdkCondition(r.When)
		return customizediff.ForceNewIf(when, path), fmt.Sprintf("ForceNewIf(%s, %q)", text, path)
	case ReplaceOn:
		t, text := sdkTransition(r)
		return customizediff.ForceNewOn(t, path), fmt.Sprintf("ForceNewOn(%s, %q)", text, path)
	case Forbid:
		t, text := sdkTransition(r)
		return customizediff.Forbid(t, forbidReason, path), fmt.Sprintf("Forbid(%s, %q)", text, path)
	case ComputedIf:
		return customizediff.ComputedIf(customizediff.Changed(path), r.Recompute.Name), fmt.Sprintf("ComputedIf(Changed(%q), %q)", path, r.Recompute.Name)
	}
	p.reinstall = &customizediff.Reinstall{Enabled: r.When.Path.String(), On: []string{path}, Recompute: []string{r.Recompute.Name}}
	return *p.reinstall, fmt.Sprintf("Reinstall{Enabled: %q, On: %q, Recompute: %q}", r.When.Path, path, r.Recompute.Name)
}

func sdkTransition(r Rule) (customizediff.Transition, string) {
	t, text := map[Transition]customizediff.Transition{
		Decreased: customizediff.Decreased, TurnedOff: customizediff.TurnedOff, Cleared: customizediff.Cleared,
		ChangedOnceSet: customizediff.ChangedOnceSet, ElementRemoved: customizediff.ElementRemoved,
	}[r.Transition], string(r.Transition)
	if r.Transition == To {
		t, text = customizediff.To(r.Literal), fmt.Sprintf("To(%q)", r.Literal)
	}
	if r.When == nil {
		return t, text
	}
	when, whenText := sdkCondition(r.When)
	return t.While(when), text + ".While(" + whenText + ")"
}

func sdkCondition(c *Condition) (when customizediff.Condition, text string) {
	if c == nil {
		return customizediff.Func(func(context.Context, *schema.ResourceDiff, any) (bool, error) { return true, nil }), "always"
	}
	path := c.Path.String()
	text = fmt.Sprintf("%s(%q)", c.Test, path)
	switch c.Test {
	case Equals:
		when, text = customizediff.Equals(path, c.Literal), fmt.Sprintf("Equals(%q, %#v)", path, c.Literal)
	case IsSet:
		when = customizediff.IsSet(path)
	case Changed:
		when = customizediff.Changed(path)
	}
	if c.Prior {
		when, text = customizediff.Prior(when), "Prior("+text+")"
	}
	if c.Not {
		when, text = customizediff.Not(when), "Not("+text+")"
	}
	return when, text
}
