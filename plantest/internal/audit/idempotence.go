package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkIdempotence reports a config whose plan after an apply is not empty. No
// edit can start from such a config.
func (a *auditor) checkIdempotence(n *generate.Node, config cty.Value) {
	applied := a.SimulateApply(config)
	if applied.IsIdempotent() || applied.State.IsNull() {
		return
	}
	replan := applied.Replan
	reason := replan.GetSkipReason()
	if !replan.NeedsClient() {
		reason.Reason = generate.ReasonNoEmptyPlan
	}
	a.Skipped[n] = reason
	if !replan.OK && replan.ContractError == "" {
		return // the generated state may be the cause
	}

	contractError := generate.NormalizeMessage(replan.ContractError)
	t := testCase{before: config, after: config, isApplied: true, allowsDiff: true}
	c := a.newCandidate(n, AlwaysUpdates, t, func(t testCase, o generate.Outcome) bool {
		if a.SimulateApply(t.after).IsIdempotent() || o.Action != replan.Action || generate.NormalizeMessage(o.ContractError) != contractError {
			return false
		}
		return a.isDiffCausedByHook(t, o)
	})
	if replan.ContractError != "" {
		c.Check, c.dedupeKey = InvalidPlan, contractError
		c.Detail = fmt.Sprintf("When the same config is planned after an apply, Terraform rejects the plan. %s.", replan.ContractError)
	} else {
		c.Path = a.Root.Resolve(explainPlan(replan)).Path.String()
		c.Detail = "After an apply, the plan of the same config is not empty. It changes this attribute, whichever values the API returned for the computed attributes."
	}
	if replan.Action == terraform.Replace {
		c.Check = AlwaysReplaces
	}
	a.confirm(a.attributeToSet(c))
}

func (a *auditor) isDiffCausedByHook(t testCase, o generate.Outcome) bool {
	switch {
	case a.sdk != nil:
		return a.passesWithoutCustomizeDiff(t, func(control generate.Outcome) bool { return control.Action == terraform.NoChange })
	case a.isLegacy():
		// The SDK itself can plan a diff in a set, and in a block that is computed, which the schema does not show.
		changed := a.Root.Resolve(explainPlan(o))
		return changed.IsPrimitive() && changed.Parent.IsRoot()
	}
	return true
}

// explainPlan returns the path that best explains why o is not empty.
func explainPlan(o generate.Outcome) (path attrpath.Path) {
	if paths := o.ListReplacePaths(); len(paths) > 0 {
		return paths[0]
	}
	// An unknown is often only the result of another change.
	for _, d := range slices.Backward(o.Differences()) {
		if path == nil || d.After.IsKnown() {
			path = d.Path
		}
	}
	return path
}
