package schematest

import (
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/rule"
)

// AllOf combines rules, for a table that has one rule in each row.
func AllOf(rules ...rule.Rule) rule.Rule { return ruleList(rules) }

type ruleList []rule.Rule

func (rules ruleList) AddTo(c engine.Compiler) {
	for _, r := range rules {
		c.Add(r)
	}
}
