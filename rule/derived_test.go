package rule_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func buildSlug(inputs []string) (slug string, isSet bool) {
	slug = strings.Trim(strings.ToLower(strings.Join(inputs, "-")), "-")
	return slug, slug != ""
}

var anyChangeRows = []row{
	{name: "AnyChange on a bool", rule: func(at string) rule.Rule { return rule.Forbid(rule.AnyChange, "it is immutable", at+"flag") }, scenario: `
		flag = false => create
		flag = true => it is immutable
		flag = false; other = "a" => update`},
	{name: "AnyChange includes the first value", rule: replaceOn(rule.AnyChange, "kind"), scenario: `
		other = "a" => create
		kind = "a" => replace
		kind = "A" => no change
		kind = unknown("b") => replace
		=> replace`},
	{name: "AnyChange skips an added block", rule: func(at string) rule.Rule { return rule.Forbid(rule.AnyChange, "it is immutable", at+"disk.*.zone") }, scenario: `
		disk {; zone = "a"; } => create
		disk {; zone = "a"; }; disk {; zone = "b"; } => update
		disk {; zone = "c"; } => it is immutable`},
	{name: "int64 values", rule: replaceWhen(func(at string) rule.Condition {
		return rule.And(rule.OneOf(at+"size", int64(1), int64(2)), rule.Satisfies(at+"size", func(size int64) bool { return size > 1 }))
	}), scenario: `
		size = 1 => create
		size = 1; other = "a" => update
		size = 2; other = "b" => replace`},
}

var documentRows = []row{
	{name: "a JSON value", rule: replaceOn(rule.AnyChange.At(equiv.JSONAt("spec.type")), "text"), scenario: `
		text = jsonencode({spec = {type = "a", size = 1}}) => create
		text = jsonencode({spec = {type = "a", size = 2}}) => update
		text = unknown(jsonencode({spec = {type = "a", size = 3}})) => update
		text = jsonencode({spec = {type = 1}}) => replace
		text = jsonencode({spec = {type = "1"}}) => replace
		text = jsonencode({spec = {}}) => replace
		text = jsonencode({spec = {type = ""}}) => replace
		text = "{not JSON" => update
		=> update`},
	{name: "a JSON number decreases", rule: replaceOn(rule.Decreased.At(equiv.JSONAt("gb")), "text"), scenario: `
		text = jsonencode({gb = 10}) => create
		text = jsonencode({gb = 20}) => update
		text = jsonencode({gb = "5"}) => update
		text = jsonencode({gb = 9}) => update
		text = jsonencode({gb = 8.5}) => replace`},
	{name: "a YAML string", rule: replaceOn(rule.To("ssd").At(yamlform.At("disk.type")), "text"), scenario: `
		text = "disk: {type: hdd}" => create
		text = "disk:\n  type: nvme\n" => update
		text = "disk: {type: 'ssd'}" => replace`},
}

var plannedValueRows = []row{
	{name: "SetFrom", rule: func(string) rule.Rule { return rule.SetFrom("status", buildSlug, "kind", "text") }, top: true, scenario: `
		kind = "Web"; text = "One" => create and status = web-one
		kind = "WEB"; text = "One" => no change
		kind = "Web"; text = "Two" => update and status = web-two
		kind = "Web"; text = unknown("Three") => update and status = ?
		kind = "Web"; text = "Three"; status = "custom" => update and status = custom
		kind = "Web"; text = "Three" => update and status = web-three
		=> update
		=> no change`},
	{name: "SetFrom on a value that replaces", rule: func(string) rule.Rule { return rule.SetFrom("region", buildSlug, "text") }, top: true, scenario: `
		text = "EU" => create and region = eu
		text = unknown("eu") => update and region = eu
		text = "US" => replace and region = us`},
	{name: "a replacing rule before the value", rule: func(string) rule.Rule {
		return st.AllOf(rule.ReplaceIf(rule.Always, "status"), rule.ProviderDefault("status", regionOf))
	}, top: true, scenario: `
		status = "us" => create
		=> replace and status = eu`},
	{name: "ComputedIf before the value that it reads", rule: func(string) rule.Rule {
		return st.AllOf(rule.ComputedIf(rule.Changed("status"), "etag"), rule.SetIf(rule.IsSet("flag"), "status", "running"))
	}, top: true, scenario: `
		status = "stopped" => create
		flag = true => update and etag = ?`},
	{name: "ComputedIf with an unknown condition", rule: func(string) rule.Rule { return rule.ComputedIf(rule.Changed("text"), "region") }, top: true, scenario: `
		text = "a"; region = "eu" => create
		text = unknown("a") => update and region = eu
		text = "b" => replace`},
	{name: "Reinstall recomputes a value that replaces", rule: func(string) rule.Rule {
		return rule.Reinstall{Enabled: "flag", On: []string{"text"}, Recompute: []string{"region"}}
	}, top: true, scenario: `
		flag = true; text = "a"; region = "eu" => create
		flag = true; text = "b" => update and region = ?
		flag = true; text = "b"; region = "us" => replace`},
	{name: "a condition reads id", rule: replaceWhen(func(string) rule.Condition { return rule.Matches("id", `^never$`) }), top: true, scenario: `
		other = "a" => create
		other = "b" => update`},
	{name: "a condition reads a set id", rule: replaceWhen(func(string) rule.Condition { return rule.Prior(rule.IsSet("id")) }), top: true, scenario: `
		other = "a" => create
		other = "b" => replace`},
}

var renamedRows = []row{
	{name: "Renamed", rule: func(string) rule.Rule { return rule.Renamed{From: "text", To: "kind"} }, top: true, scenario: `
		text = "a"; kind = "a" => Conflicting arguments
		text = "a" => create
		text = "A" => no change
		kind = "a" => update
		text = unknown("b") => update
		=> update`},
	{name: "Renamed with a replacement", rule: func(string) rule.Rule { return rule.Renamed{From: "limit", To: "size", ReplaceOn: rule.Decreased} }, top: true, scenario: `
		limit = 5 => create
		size = 5 => update
		limit = unknown(5) => update
		limit = 4 => replace
		size = 6 => update
		limit = 3 => replace`},
	{name: "Renamed collection", rule: func(string) rule.Rule { return rule.Renamed{From: "secrets", To: "tags", ReplaceOn: rule.AnyChange} }, top: true, scenario: `
		secrets = {k = "a"} => create
		tags = {k = "a"} => update
		secrets = {k = "b"} => replace
		=> replace`},
}

func TestDerivedAndRenamedValues(t *testing.T) {
	playRows(t, anyChangeRows, documentRows, plannedValueRows, renamedRows)
}
