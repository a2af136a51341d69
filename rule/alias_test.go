package rule_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/rule"
)

// ruleGroup lets a row have several rules.
type ruleGroup []rule.Rule

func (g ruleGroup) AddTo(c engine.Compiler) {
	for _, each := range g {
		c.Add(each)
	}
}

func groupRules(rules ...rule.Rule) func(string) rule.Rule {
	return func(string) rule.Rule { return ruleGroup(rules) }
}

var (
	renamedText = rule.Renamed{From: "text", To: "kind"}
	renamedMap  = rule.Renamed{From: "secrets", To: "tags"}
	textAlias   = rule.KeyAlias{Attribute: "text", Map: "tags", Key: "k"}
)

var aliasRows = []row{
	{name: "Renamed with OmittedIs", rule: groupRules(rule.Renamed{From: "old_mode", To: "new_mode", ReplaceOn: rule.AnyChange}), top: true, scenario: `
		old_mode = "a" => create
		new_mode = "a" => update
		new_mode = "b" => replace
		old_mode = "b" => update
		old_mode = "auto" => replace
		new_mode = "c" => replace
		=> replace`},
	{name: "KeyAlias with OmittedIs", rule: groupRules(rule.KeyAlias{Attribute: "old_mode", Map: "tags", Key: "k"}), top: true, scenario: `
		old_mode = "a" => create
		tags = {k = "a"} => update
		old_mode = "a" => update
		old_mode = "b" => replace
		tags = {k = "auto"} => replace`},
	{name: "Forbid on the new name", rule: groupRules(rule.Forbid(rule.AnyChange, "it is immutable", "kind"), renamedText), top: true, scenario: `
		text = "a" => create
		text = "b" => it is immutable
		kind = "b" => it is immutable
		kind = "A" => update
		text = "a" => update
		=> it is immutable`},
	{name: "ReplaceOn the old name", rule: groupRules(renamedText, rule.ReplaceOn(rule.AnyChange, "text")), top: true, scenario: `
		text = "a" => create
		kind = "a" => update
		kind = "b" => replace
		text = "c" => replace
		text = "d" => replace`},
	{name: "ReplaceIf on a key of the new name", rule: groupRules(renamedMap, rule.ReplaceIf(rule.Always, `tags["k"]`)), top: true, scenario: `
		secrets = {k = "a"} => create
		secrets = {k = "a", j = "a"} => update
		secrets = {k = "b"} => replace
		tags = {k = "b"} => update
		tags = {k = "c"} => replace`},
	{name: "Equals on the new name", rule: groupRules(renamedText, rule.ReplaceIf(rule.Equals("kind", "a"), "other")), top: true, scenario: `
		text = "a"; other = "1" => create
		text = "a"; other = "2" => replace
		kind = "b"; other = "3" => update`},
	{name: "Prior on the new name", rule: groupRules(renamedText, rule.ReplaceIf(rule.Prior(rule.Equals("kind", "a")), "other")), top: true, scenario: `
		text = "a"; other = "1" => create
		kind = "b"; other = "2" => replace
		text = "a"; other = "3" => update`},
	{name: "ComputedIf sees a move", rule: groupRules(renamedText, rule.ComputedIf(rule.Changed("kind"), "status")), top: true, scenario: `
		text = "a"; status = "s" => create
		text = "a"; size = 1 => update and status = s
		kind = "a"; size = 1 => update and status = ?`},
	{name: "ElementRemoved beside KeyAlias", rule: groupRules(textAlias, rule.ReplaceOn(rule.ElementRemoved, "tags")), top: true, scenario: `
		tags = {k = "a", j = "a"} => create
		text = "a"; tags = {j = "a"} => update
		tags = {k = "a", j = "a"} => update
		text = "a" => replace
		tags = {k = "a"} => update
		=> replace`},
	{name: "ReplaceIf beside KeyAlias", rule: groupRules(textAlias, rule.ReplaceIf(rule.Always, "tags")), top: true, scenario: `
		text = "a" => create
		tags = {k = "a"} => update
		tags = {k = "b"} => replace
		text = "b" => update`},
	{name: "ReplaceIf beside DefaultLabels", rule: groupRules(rule.ReplaceIf(rule.Always, "tags"), rule.DefaultLabels{
		Labels: "tags", All: "merged", Defaults: func(any) (map[string]string, bool) { return map[string]string{"env": "a"}, true },
	}), top: true, scenario: `
		=> create and merged = env:a
		tags = {env = "a"} => update
		tags = {env = "b"} => replace`},
}

func TestAliasesWithHelpersAndRules(t *testing.T) { playRows(t, aliasRows) }
