package rule

import "github.com/tfschemakit/tfschemakit/internal/engine"

// Rule is an argument of Attach. One rule can be used for many resources.
type Rule interface {
	// AddTo is called by Attach. Only this library can implement it.
	AddTo(engine.Compiler)
}

type ruleFunc func(engine.Compiler)

func (f ruleFunc) AddTo(c engine.Compiler) { f(c) }

// ReplaceIfUnknown makes r replace at once where its decision depends on an
// unknown value. The apply then never fails, but the replacement may be unnecessary.
func ReplaceIfUnknown(r Rule) Rule {
	return ruleFunc(func(c engine.Compiler) {
		c.ReplaceIfUnknown = true
		c.Add(r)
	})
}

// Warn makes r report warnings in place of errors, so that the plan continues.
// r must be a rule that reports errors, such as [Forbid], [Conflicts] or [InvalidIf].
//
// SDKv2 cannot return a warning from a plan. There, a warning that the
// configuration alone does not decide appears during apply, and in the log.
func Warn(r Rule) Rule {
	return ruleFunc(func(c engine.Compiler) {
		warningCount, errorCount := c.CountWarnings(), len(*c.Errors)
		c.IsWarning = true
		c.Add(r)
		// A rule that could not be compiled has added nothing either.
		if c.Resource != nil && c.CountWarnings() == warningCount && len(*c.Errors) == errorCount {
			c.Errors.Addf("Warn has a rule that reports no error")
		}
	})
}
