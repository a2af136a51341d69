package audit

import (
	"fmt"
	"regexp"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// The framework itself returns this error for a required field of an unknown element.
var requiredAttributePattern = regexp.MustCompile(`^Missing Configuration for Required Attribute`)

// checkRefusesUnknown reports an error that only the unknown value in t causes.
// It returns true if the unknown explains o, whether or not the provider is at fault.
func (a *auditor) checkRefusesUnknown(n *generate.Node, description string, t testCase, o generate.Outcome) bool {
	rejects := func(t testCase, o generate.Outcome) bool {
		t.after = generate.ResolveUnknowns(t.after)
		return len(o.Errors) > 0 && !o.NeedsClient() && a.runAll(t).OK
	}
	if !rejects(t, o) {
		return o.MatchesError(requiredAttributePattern)
	}
	if a.isSDKError(t, o) {
		return true
	}
	c := a.newCandidate(n, RefusesUnknown, t, rejects)
	c.Detail = fmt.Sprintf("When %s, the plan fails, though it passes once the value is known. The error is: %s", description, generate.ShortenMessage(o.GetFirstError()))
	c.Fix = adviseOnUnknown(o.GetFirstError(), a.isLegacy(), o.Validated)
	if a.sdk != nil && !o.Validated {
		c.Cause = "the validation of " + a.typeName
	}
	a.confirm(c)
	return true
}

// isSDKError reports whether the SDK or the framework itself, and no function of the provider, returned the error in o.
func (a *auditor) isSDKError(t testCase, o generate.Outcome) bool {
	switch {
	case !a.isLegacy():
		return o.MatchesError(requiredAttributePattern)
	case !o.Validated: // RequiredWith and the like do not see into an unknown block
		return o.MatchesError(generate.CombinationErrorPattern)
	case a.sdk != nil:
		return len(a.run(t, hookMode{}).Errors) > 0
	}
	return false
}
