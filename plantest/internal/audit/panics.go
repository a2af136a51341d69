package audit

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// confirmPanic reports p, which t caused.
func (a *auditor) confirmPanic(n *generate.Node, description string, t testCase, p *generate.Panic) {
	c := a.newCandidate(n, Panics, t, nil)
	c.reproduces = func(t testCase) bool {
		again := a.runAvailable(t).Panic
		return again != nil && again.Location == p.Location
	}
	c.Detail = fmt.Sprintf("When %s, the provider panics: %s.", description, p.Message)
	c.Cause, c.dedupeKey = cmp.Or(p.Location, c.Cause), p.Location
	if p.HookNode != nil { // one function may serve many attributes
		c.Path, c.dedupeKey = p.HookNode.Path.String(), ""
	}
	// Each reproduction of a plugin's crash would cost a restart.
	if !p.IsRemote {
		a.confirm(c)
	} else if !a.isKnown(c) {
		a.reportCandidate(c, t)
	}
}

// checkValidatorPanics searches for a value on which the validator of an SDKv2
// argument panics. It calls the validator directly, which is far faster than a plan.
func (a *auditor) checkValidatorPanics() {
	for _, n := range a.Root.ListLeaves() {
		if n.Validate == nil {
			continue
		}
		for _, value := range []cty.Value{n.Primitive.Zero(), generate.Samples[n.Primitive][0].A} {
			if errors.Is(n.Validate(value), errValidatorPanics) {
				a.tryPlan(n, "it is set to "+generate.FormatPrimitive(value), newCreateCase(n.SetPrimitive(a.GetConfig(n.Parent), value)))
			}
		}
	}
}
