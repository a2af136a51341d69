package audit

import (
	"fmt"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// confirmHookFailure reports the error in o, which a hook caused by misusing the SDK or the framework.
func (a *auditor) confirmHookFailure(n *generate.Node, description string, t testCase, o generate.Outcome) {
	c := a.newCandidate(n, HookFails, t, func(_ testCase, again generate.Outcome) bool { return again.HasMisuseError() })
	c.Detail = fmt.Sprintf("When %s, the plan fails: %s", description, generate.ShortenMessage(o.GetFirstError()))
	c.Fix, c.dedupeKey = adviseOnMisuse(o.GetFirstError(), t.isDestroy), generate.NormalizeMessage(o.GetFirstError())
	a.confirm(c)
}
