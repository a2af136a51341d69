package rule

import (
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// RequiredIf requires that the configuration set each of paths while c is true. The user
// reads reason, such as `mode is "manual"`. An unknown, in c or at a path, is
// checked once it is known.
//
// A configuration that has been applied is not rejected later unless the path or the
// condition changes. That matters if c reads a value that the server chooses.
func RequiredIf(c Condition, reason string, paths ...string) Rule {
	return newConditionalCheck("RequiredIf", c, reason, paths, "Missing required argument", "%s must be set: %s",
		func(change *model.Change) bool { return isConfigured(change) == model.False })
}

// ForbiddenIf is the opposite of [RequiredIf]: the configuration must set none of paths
// while c is true. "", 0, false and [] count as set.
func ForbiddenIf(c Condition, reason string, paths ...string) Rule {
	return newConditionalCheck("ForbiddenIf", c, reason, paths, "Argument not allowed", "%s cannot be set: %s",
		func(change *model.Change) bool { return isConfigured(change) == model.True })
}

// InvalidIf rejects the configuration while c is true, and points at path, whether that
// is set or not. It is checked as [RequiredIf] is.
func InvalidIf(c Condition, reason, path string) Rule {
	return newConditionalCheck("InvalidIf", c, reason, []string{path}, "Invalid value", "%s is not valid: %s",
		func(*model.Change) bool { return true })
}

func newConditionalCheck(ruleName string, condition Condition, reason string, paths []string, summary, format string, applies func(*model.Change) bool) Rule {
	return ruleFunc(func(c engine.Compiler) {
		c.ValidateReason(ruleName, reason)
		isTrue, onPrior := condition.compile(c), c
		onPrior.OnPriorState, onPrior.Source = true, model.FromPrior
		wasTrue := condition.compile(onPrior)
		// What the last apply accepted must not fail every later plan.
		wasAccepted := func(r *engine.Run, change *model.Change) bool {
			hasPriorParent := change.Parent == nil || change.Parent.Prior.IsKnownNonNull()
			return r.Revalidating && !r.Creating && hasPriorParent && change.IsInUnchangedValue() && wasTrue(r, change) == model.True
		}
		for _, target := range c.ResolveAll(ruleName, paths, engine.Anything) {
			c.AddCheck(func(r *engine.Run) {
				for change := range r.Walk(target, model.FromConfig, nil) {
					if applies(change) && isTrue(r, change) == model.True && !wasAccepted(r, change) {
						r.Report(change.RedactedPath(), summary, format, change.RedactedPath(), reason)
					}
				}
			})
		}
	})
}
