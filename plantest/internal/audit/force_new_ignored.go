package audit

import (
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkForceNewIgnored reports an update in place for which CustomizeDiff called ForceNew.
func (a *auditor) checkForceNewIgnored(n *generate.Node, description string, t testCase, o generate.Outcome) {
	isIgnored := func(_ testCase, o generate.Outcome) bool {
		return o.Action == terraform.Update && slices.Contains(o.FirstResponse.Diagnostics, forceNewWarning)
	}
	if isIgnored(t, o) {
		c := a.newCandidate(n, ForceNewIgnored, t, isIgnored)
		c.Detail, c.Fix = fmt.Sprintf("When %s, CustomizeDiff calls ForceNew, but the plan is an update in place.", description), fixForceNew
		a.confirm(c)
	}
}
