package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// confirmInvalidPlan reports the plan in o, which Terraform rejects.
func (a *auditor) confirmInvalidPlan(n *generate.Node, description string, t testCase, o generate.Outcome) {
	key := generate.NormalizeMessage(o.ContractError)
	c := a.newCandidate(n, InvalidPlan, t, func(_ testCase, again generate.Outcome) bool {
		return generate.NormalizeMessage(again.ContractError) == key
	})
	c.Detail, c.dedupeKey = fmt.Sprintf("When %s, Terraform rejects the plan. %s.", description, o.ContractError), key
	a.confirm(a.attributeToSet(c))
}

// checkFinalPlan reports a plan with an unknown at n that the provider changes at apply.
func (a *auditor) checkFinalPlan(n *generate.Node, description string, t testCase, o generate.Outcome) {
	message := a.findFinalPlanError(n, t, o)
	if message == "" {
		return
	}
	key := generate.NormalizeMessage(message)
	c := a.newCandidate(n, InvalidPlan, t, func(t testCase, o generate.Outcome) bool {
		return generate.NormalizeMessage(a.findFinalPlanError(n, t, o)) == key
	})
	c.NeedsApply, c.dedupeKey, c.Fix = true, key, fixDerivedValue
	c.Detail = fmt.Sprintf("When %s, the plan shows a value that the provider changes at apply, so the apply fails. %s.", description, message)
	a.confirm(a.attributeToSet(c))
}

// findFinalPlanError returns Terraform's error for the final plan of o, if a hook causes it.
func (a *auditor) findFinalPlanError(n *generate.Node, t testCase, o generate.Outcome) string {
	message := getFinalPlanError(t, o)
	// Few configs set an argument that a hook then marks as computed.
	isOverridden := func(n *generate.Node) bool {
		return strings.Contains(message, ": "+n.Name+" was known, but now unknown")
	}
	if message == "" || slices.ContainsFunc(a.Root.ListConfigured(t.after), isOverridden) {
		return ""
	}
	causedByHook := true
	if a.sdk != nil {
		causedByHook = a.passesWithoutCustomizeDiff(t, func(control generate.Outcome) bool { return control.OK && getFinalPlanError(t, control) == "" })
	} else if a.isLegacy() {
		// The SDK has inconsistencies of its own in collections, but only a hook derives a computed primitive.
		causedByHook = slices.ContainsFunc(a.Root.Children, func(derived *generate.Node) bool {
			return derived != n && derived.Computed && derived.IsPrimitive() && strings.Contains(message, ": "+derived.Name+" ")
		})
	}
	if !causedByHook {
		return ""
	}
	return message
}

// getFinalPlanError must directly follow the plan that returned o, so that the same hooks are enabled.
func getFinalPlanError(t testCase, o generate.Outcome) string {
	if o.Action != terraform.Create && o.Action != terraform.Update {
		return ""
	}
	message := o.Session.Apply(o, t.after).ContractError
	// To fail where an update turns out to be a replacement is the safe choice.
	if !strings.Contains(message, "inconsistent final plan") || strings.Contains(message, "planned action") {
		return ""
	}
	return message
}
