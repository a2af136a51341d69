package rule_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var everyField = fields{
	"text": {kind: sdk.TypeString}, "other": {kind: sdk.TypeString},
	"kind": {kind: sdk.TypeString, folded: true}, "tier": {kind: sdk.TypeString, fallback: "basic"},
	"size": {kind: sdk.TypeInt}, "limit": {kind: sdk.TypeInt}, "flag": {kind: sdk.TypeBool},
	"list": {kind: sdk.TypeList}, "tags": {kind: sdk.TypeMap}, "secrets": {kind: sdk.TypeMap},
	"status": {kind: sdk.TypeString, computed: true}, "region": {kind: sdk.TypeString, computed: true, replaces: true},
	"etag": {kind: sdk.TypeString, output: true}, "merged": {kind: sdk.TypeMap, output: true},
	"old_mode": {kind: sdk.TypeString, omitted: "auto"}, "new_mode": {kind: sdk.TypeString, omitted: "auto"},
	"disk": {kind: sdk.TypeList, block: fields{"name": {kind: sdk.TypeString}, "zone": {kind: sdk.TypeString}, "gb": {kind: sdk.TypeInt}}},
}

// In a list of blocks, the SDK plans nothing for an unknown over a stored zero unless
// something else changes. So such a step also changes the field named other.

// row is the life of a resource under one rule. It is played on both SDKs: with
// the fields at the top level, and again in the second of two blocks.
type row struct {
	name string
	// rule puts at before each path.
	rule func(at string) rule.Rule
	// scenario has a step on each line: a config with ; between its lines, then =>, then the outcome.
	// The outcome is an action, perhaps with "and" a planned value, or else a part of the error.
	scenario string
	// top is for a rule that the SDK allows only at the top level, or that has no block to hold for.
	top bool
}

const stops = "inconsistent final plan"

func replaceOn(t rule.Transition, path string) func(string) rule.Rule {
	return func(at string) rule.Rule { return rule.ReplaceOn(t, at+path) }
}

// when tests a condition by whether it refuses the config.
func when(c func(at string) rule.Condition) func(string) rule.Rule {
	return func(at string) rule.Rule { return rule.ForbiddenIf(c(at), "it holds", at+"other") }
}

// replaceWhen tests a condition by whether a change to other replaces.
func replaceWhen(c func(at string) rule.Condition) func(string) rule.Rule {
	return func(at string) rule.Rule { return rule.ReplaceIf(c(at), at+"other") }
}

var transitions = []row{
	{name: "Decreased", rule: replaceOn(rule.Decreased, "size"), scenario: `
		size = 2 => create
		size = 3 => update
		size = 1 => replace
		size = unknown(4) => update
		size = unknown(3) => ` + stops + `
		size = 0 => replace
		size = 5 => update
		=> update`},
	{name: "QuantityDecreased", rule: replaceOn(rule.QuantityDecreased, "text"), scenario: `
		text = "1Gi" => create
		text = "1024Mi" => update
		text = "1000Mi" => replace
		text = unknown("2Gi") => update
		=> update`},
	{name: "VersionDecreased", rule: replaceOn(rule.VersionDecreased, "text"), scenario: `
		text = "6.9" => create
		text = unknown("6.10") => update
		text = "6.2" => replace
		=> update`},
	{name: "CIDRShrunk", rule: replaceOn(rule.CIDRShrunk, "text"), scenario: `
		text = "10.0.0.0/16" => create
		text = unknown("10.1.0.0/16") => update
		text = "10.1.0.0/24" => replace
		=> update`},
	{name: "RankDecreased", rule: replaceOn(rule.RankDecreased("basic", "gold"), "tier"), scenario: `
		=> create
		tier = unknown("gold") => update
		=> replace`},
	{name: "Cleared", rule: replaceOn(rule.Cleared, "text"), scenario: `
		=> create
		text = "a" => update
		text = unknown("b") => update
		text = "" => replace
		text = "a" => update
		=> replace`},
	{name: "Cleared on a number", rule: replaceOn(rule.Cleared, "size"), scenario: `
		size = 1 => create
		size = 0 => update
		size = 1 => update
		=> replace`},
	{name: "ToOrFromEmpty", rule: replaceOn(rule.ToOrFromEmpty, "list"), scenario: `
		=> create
		list = ["a"] => replace
		list = unknown(["a", "b"]) => update
		=> replace`},
	{name: "ChangedOnceSet", rule: replaceOn(rule.ChangedOnceSet, "kind"), scenario: `
		=> create
		kind = unknown("a") => update
		kind = "A" => no change
		kind = unknown("b") => replace
		=> replace`},
	{name: "TurnedOn", rule: replaceOn(rule.TurnedOn, "flag"), scenario: `
		flag = true => create
		=> update
		flag = unknown(true); other = "a" => ` + stops + `
		flag = true => replace`},
	{name: "TurnedOff", rule: replaceOn(rule.TurnedOff, "flag"), scenario: `
		flag = false => create
		flag = unknown(true); other = "a" => update
		=> replace`},
	{name: "From", rule: replaceOn(rule.From("local"), "kind"), scenario: `
		kind = "LOCAL" => create
		kind = unknown("nfs") => replace
		kind = "Local" => update
		=> replace`},
	{name: "To", rule: replaceOn(rule.To("basic"), "tier"), scenario: `
		=> create
		tier = unknown("gold") => update
		=> replace`},
	{name: "FromTo", rule: replaceOn(rule.FromTo("a", "b", ""), "text"), scenario: `
		text = "a" => create
		text = "b" => replace
		text = unknown("a") => update
		=> replace`},
	{name: "Outside", rule: replaceOn(rule.Outside(map[string][]string{"": {"a"}, "a": {"b"}}), "text"), scenario: `
		=> create
		text = "a" => update
		text = unknown("b") => update
		text = "a" => replace
		=> replace`},
	{name: "Custom", rule: replaceOn(rule.Custom(func(before, after []string) bool { return len(after) < len(before) }), "list"), scenario: `
		list = ["a"] => create
		list = ["a", unknown("b")] => update
		=> replace`},
	{name: "ElementRemoved", rule: replaceOn(rule.ElementRemoved, "list"), scenario: `
		list = ["a", "b"] => create
		list = ["c", "b", "a"] => update
		list = ["c", unknown("b"), "a", "d"] => update
		list = ["a"] => replace
		=> replace`},
	{name: "ElementRemoved on a map", rule: replaceOn(rule.ElementRemoved, "tags"), scenario: `
		tags = {a = "1"} => create
		tags = {a = unknown("2"), b = "1"} => update
		tags = {b = "1"} => replace
		=> replace`},
	{name: "ElementRemovedBy", rule: replaceOn(rule.ElementRemovedBy(equiv.FoldCase), "list"), scenario: `
		list = ["a"] => create
		list = unknown(["A"]) => update
		=> replace`},
	{name: "NotAppended", rule: replaceOn(rule.NotAppended, "list"), scenario: `
		list = ["a"] => create
		list = ["a", unknown("b")] => update
		list = ["b", "a"] => replace
		=> replace`},
	{name: "CountChanged", rule: replaceOn(rule.CountChanged, "disk"), scenario: `
		disk { gb = 1 } => create
		disk { gb = unknown(2) } => update
		disk { gb = 2 }; disk { gb = 3 } => replace
		dynamic "disk" {; for_each = unknown([4, 5]); content { gb = disk.value }; } => update
		=> replace`},
	{name: "While", rule: func(at string) rule.Rule {
		return rule.ReplaceOn(rule.Decreased.While(rule.IsSet(at+"flag")), at+"size")
	}, scenario: `
		size = 9; flag = true => create
		size = 8 => update
		size = 7; flag = unknown(false) => update
		size = 6; flag = true => replace`},
}

var conditions = []row{
	{name: "Always", rule: replaceWhen(func(string) rule.Condition { return rule.Always }), scenario: `
		other = "a" => create
		other = unknown("b") => replace
		=> replace`},
	{name: "Creating", rule: func(at string) rule.Rule { return rule.RequiredIf(rule.Creating, "it is new", at+"text") }, top: true, scenario: `
		=> text must be set: it is new
		text = unknown("a") => create
		=> update`},
	{name: "not Creating", rule: when(func(string) rule.Condition { return rule.Not(rule.Creating) }), scenario: `
		=> create
		other = "a" => it holds
		other = unknown("a") => it holds`},
	{name: "Equals", rule: replaceWhen(func(at string) rule.Condition { return rule.Equals(at+"kind", "local") }), scenario: `
		other = "a"; kind = "LOCAL" => create
		other = "b"; kind = "Local" => replace
		other = "c"; kind = unknown("nfs") => update
		other = "d" => update`},
	{name: "OneOf", rule: when(func(at string) rule.Condition { return rule.OneOf(at+"tier", "basic", "free") }), scenario: `
		other = "a" => it holds
		other = "a"; tier = unknown("gold") => create
		other = "a"; tier = unknown("free") => it holds
		other = "a" => it holds`},
	{name: "IsSet", rule: when(func(at string) rule.Condition { return rule.IsSet(at + "size") }), scenario: `
		other = "a"; size = 1 => it holds
		other = "a"; size = 0 => create
		other = "b"; size = unknown(1) => it holds
		other = "b" => update`},
	{name: "IsConfigured", rule: when(func(at string) rule.Condition {
		return rule.Or(rule.IsConfigured(at+"size"), rule.IsConfigured(at+"tier"), rule.IsConfigured(at+"flag"))
	}), scenario: `
		other = "a"; size = 0 => it holds
		other = "a"; flag = false => it holds
		other = "a"; tier = "basic" => it holds
		size = 1 => create
		other = "a" => update
		other = "b"; size = unknown(0) => it holds`},
	{name: "Matches", rule: when(func(at string) rule.Condition { return rule.Matches(at+"kind", "^(gpu-|$)") }), scenario: `
		other = "a"; kind = "GPU-1" => it holds
		other = "a"; kind = unknown("cpu") => create
		other = "a"; kind = unknown("gpu-2") => it holds
		other = "a" => it holds`},
	{name: "Satisfies", rule: replaceWhen(func(at string) rule.Condition {
		return rule.Satisfies(at+"disk", func(disks cty.Value) bool { return !disks.IsNull() && disks.LengthInt() > 1 })
	}), scenario: `
		other = "a"; disk { gb = 1 }; disk { gb = 2 } => create
		other = "b"; disk { gb = 1 }; disk { gb = 2 } => replace
		other = "c"; disk { gb = unknown(3) } => update
		other = "d" => update`},
	{name: "Compare", rule: func(at string) rule.Rule {
		return rule.InvalidIf(rule.Compare(at+"size", at+"limit", func(size, limit int) bool { return size > limit }), "it is too large", at+"size")
	}, scenario: `
		size = 1; limit = 0 => size is not valid: it is too large
		size = 2; limit = unknown(2) => create
		size = 3; limit = unknown(2) => it is too large
		size = 3 => update
		limit = -1 => update`},
	{name: "Changed", rule: replaceWhen(func(at string) rule.Condition { return rule.Changed(at + "kind") }), scenario: `
		other = "a"; kind = "a" => create
		other = "b"; kind = "A" => update
		other = "c"; kind = unknown("a") => update
		other = "d" => replace`},
	{name: "Makes", rule: when(func(at string) rule.Condition { return rule.Makes(rule.Decreased, at+"size") }), scenario: `
		other = "a"; size = 5 => create
		other = "a"; size = 4 => it holds
		other = "a"; size = unknown(4) => it holds
		other = "a"; size = unknown(6) => update
		other = "a" => update`},
	{name: "Prior", rule: replaceWhen(func(at string) rule.Condition { return rule.Prior(rule.IsSet(at + "flag")) }), scenario: `
		other = "a" => create
		other = "b"; flag = unknown(true) => update
		other = "c" => replace`},
	{name: "And, Or and Not", rule: replaceWhen(func(at string) rule.Condition {
		return rule.Or(rule.IsSet(at+"flag"), rule.And(rule.IsSet(at+"size"), rule.Not(rule.IsSet(at+"limit"))))
	}), scenario: `
		other = "a" => create
		other = "b"; flag = true; size = unknown(1) => replace
		other = "c"; size = unknown(1); limit = 1 => update
		other = "d"; size = 1 => replace`},
	{name: "Func", rule: replaceWhen(func(at string) rule.Condition {
		return rule.Func(func(_ context.Context, meta any) (bool, error) { return meta == providerRegion, nil }, at+"text")
	}), scenario: `
		other = "a" => create
		other = "b"; text = unknown("t") => ` + stops + `
		=> replace`},
	{name: "a Func that fails", rule: replaceWhen(func(string) rule.Condition {
		return rule.Func(func(context.Context, any) (bool, error) { return false, errors.New("the API is down") })
	}), scenario: `
		other = "a" => create
		other = "b" => the API is down`},
}

const providerRegion = "eu"

func regionOf(meta any) (string, bool) { return meta.(string), true }

var rules = []row{
	{name: "ReplaceIfUnknown", rule: func(at string) rule.Rule { return rule.ReplaceIfUnknown(rule.ReplaceOn(rule.Decreased, at+"size")) }, scenario: `
		size = unknown(1) => create
		size = unknown(2) => replace
		=> update`},
	{name: "Forbid", rule: func(at string) rule.Rule { return rule.Forbid(rule.Decreased, "make a new one", at+"size") }, scenario: `
		size = 2 => create
		size = 1 => size cannot change in this way: make a new one
		size = unknown(1) => make a new one
		size = unknown(3) => update
		=> update`},
	{name: "Forbid in a replacement", rule: func(at string) rule.Rule { return rule.Forbid(rule.Decreased, "no", at+"size") }, scenario: `
		size = 2; region = "a" => create
		size = unknown(1); region = "b" => Change cannot be checked
		size = 3; region = "b" => replace`},
	{name: "PairBy", rule: func(at string) rule.Rule {
		return st.AllOf(rule.PairBy(at+"disk", "name", nil), rule.ReplaceOn(rule.Decreased, at+"disk.*.gb"))
	}, scenario: `
		disk {; name = "a"; gb = 9; } => create
		disk {; name = "b"; gb = 1; }; disk {; name = "a"; gb = 9; } => update
		disk {; name = unknown("c"); gb = 1; } => update
		disk {; name = "d"; gb = 5; }; disk {; name = "c"; gb = 0; } => replace
		=> update`},
	{name: "a key of two fields", rule: func(at string) rule.Rule {
		return st.AllOf(rule.PairBy(at+"disk", "name, zone", nil), rule.ReplaceOn(rule.Decreased, at+"disk.*.gb"))
	}, scenario: `
		disk {; name = "a"; zone = "x"; gb = 9; } => create
		disk {; name = "a"; zone = "y"; gb = 2; }; disk {; name = "a"; zone = "x"; gb = 9; } => update
		disk {; name = "a"; zone = "x"; gb = 8; }; disk {; name = "a"; zone = "y"; gb = 8; } => replace
		disk {; name = "a"; zone = unknown("z"); gb = 2; } => update
		disk {; name = "a"; gb = 1; } => update`},
	{name: "Conflicts", rule: func(at string) rule.Rule { return rule.Conflicts(at+"text", at+`tags["text"]`) }, scenario: `
		text = ""; tags = {text = "a"} => Conflicting arguments
		text = "a"; tags = {k = "a"} => create
		text = "a"; tags = unknown({text = "a"}) => Conflicting arguments
		tags = {text = "a"} => update`},
	{name: "AtLeastOneOf", rule: func(at string) rule.Rule { return rule.AtLeastOneOf(at+"text", at+"size", at+`tags["k"]`) }, scenario: `
		tags = {j = "a"} => One of these must be set
		size = 0 => create
		tags = unknown({k = "a"}); other = "a" => update
		tags = unknown({j = "a"}) => One of these must be set
		text = "" => update
		=> One of these must be set`},
	{name: "ExactlyOneOf", rule: func(at string) rule.Rule { return rule.ExactlyOneOf(at+"text", at+"disk", at+"tier") }, scenario: `
		=> One of these must be set
		text = "a"; disk { gb = 1 } => Conflicting arguments
		disk { gb = 1 } => create
		text = unknown("a") => update
		text = unknown("a"); tier = "basic" => Conflicting arguments
		=> One of these must be set`},
	{name: "RequiredIf", rule: func(at string) rule.Rule { return rule.RequiredIf(rule.IsSet(at+"flag"), "it is on", at+"size") }, scenario: `
		flag = true => size must be set: it is on
		flag = true; size = 0 => create
		flag = true; size = unknown(1); other = "a" => update
		flag = unknown(true) => it is on
		=> update`},
	{name: "InvalidIf", rule: func(at string) rule.Rule {
		return rule.InvalidIf(rule.Makes(rule.Cleared, at+"text"), "keep it", at+"text")
	}, scenario: `
		=> create
		text = unknown("a") => update
		=> text is not valid: keep it`},
	{name: "Unique", rule: func(at string) rule.Rule { return rule.Unique(at + "disk.*.name") }, scenario: `
		disk { name = "a" }; disk { name = "a" } => Duplicate value
		disk { gb = 1 }; disk { gb = 2 } => create
		disk { name = "a" }; disk { name = unknown("a") } => Duplicate value
		=> update`},
	{name: "UniqueBy", rule: func(at string) rule.Rule { return rule.UniqueBy(equiv.FoldCase, at+"list.*") }, scenario: `
		list = ["a", "A"] => Duplicate value
		list = ["a", unknown("b")] => create
		=> update`},
	{name: "ReservedKeys", rule: func(at string) rule.Rule { return rule.ReservedKeys("k").In(at + "tags") }, scenario: `
		tags = {k = "a"} => is reserved
		tags = {k2 = "a"} => create
		tags = unknown({k = "a"}) => is reserved
		=> update`},
	{name: "ReservedPrefixes", rule: func(at string) rule.Rule { return rule.ReservedPrefixes("sys-").In(at + "tags") }, scenario: `
		tags = {sys-a = "a"} => are reserved
		tags = {system = unknown("a")} => create
		=> update`},
	{name: "DistinctKeys", rule: func(at string) rule.Rule { return rule.DistinctKeys(equiv.FoldCase).In(at + "tags") }, scenario: `
		tags = {k = "a", K = "b"} => Colliding keys
		tags = {k = "a"} => create
		tags = {k = "a", K = unknown("b")} => Colliding keys
		=> update`},
	{name: "DisjointKeys", rule: func(at string) rule.Rule { return rule.DisjointKeys(at+"tags", at+"secrets") }, scenario: `
		tags = {k = "a"}; secrets = {k = "b"} => Key in two maps
		tags = {k = "a"}; secrets = unknown({j = "b"}) => create
		secrets = {k = "b"} => update`},
	{name: "ComputedIf", rule: func(string) rule.Rule { return rule.ComputedIf(rule.Changed("kind"), "status") }, top: true, scenario: `
		kind = "a"; status = "s" => create
		kind = "A"; size = 1 => update and status = s
		kind = "b"; status = "s" => update and status = s
		kind = unknown("b") => update and status = ?
		=> update and status = ?`},
	{name: "SetIf", rule: func(string) rule.Rule { return rule.SetIf(rule.IsSet("flag"), "status", "running") }, top: true, scenario: `
		flag = true => create and status = running
		flag = true; status = "stopped" => update and status = stopped
		flag = true => update and status = running
		flag = true => no change
		flag = unknown(true) => update and status = ?
		=> update`},
	{name: "SetIf on create", rule: func(string) rule.Rule { return rule.SetIf(rule.Creating, "etag", "first") }, top: true, scenario: `
		=> create and etag = first
		=> no change`},
	{name: "SetIf on a value that replaces", rule: func(string) rule.Rule { return rule.SetIf(rule.IsSet("flag"), "region", "eu") }, top: true, scenario: `
		region = "us" => create
		flag = unknown(false) => update
		flag = unknown(true) => ` + stops + `
		flag = true => replace`},
	{name: "ProviderDefault", rule: func(string) rule.Rule { return rule.ProviderDefault("status", regionOf) }, top: true, scenario: `
		=> create and status = eu
		status = "eu" => no change
		status = unknown("us") => update and status = ?
		=> update and status = eu`},
	{name: "ProviderDefault that replaces", rule: func(string) rule.Rule { return rule.ProviderDefault("region", regionOf) }, top: true, scenario: `
		region = "us" => create
		=> replace and region = eu
		region = "eu" => no change`},
	{name: "an unknown ProviderDefault", rule: func(string) rule.Rule {
		return rule.ProviderDefault("region", func(any) (string, bool) { return "", false })
	}, top: true, scenario: `
		region = "us" => create
		=> no change`},
	{name: "DefaultLabels", rule: func(string) rule.Rule {
		return rule.DefaultLabels{Labels: "tags", All: "merged", Defaults: func(meta any) (map[string]string, bool) {
			return map[string]string{"region": meta.(string)}, true
		}}
	}, top: true, scenario: `
		tags = {k = "a"} => create and merged = k:a region:eu
		tags = {region = "us"} => update and merged = region:us
		tags = {k = unknown("a")} => update and merged = ?
		=> update and merged = region:eu`},
	{name: "KeyAlias", rule: func(string) rule.Rule { return rule.KeyAlias{Attribute: "text", Map: "tags", Key: "k"} }, top: true, scenario: `
		text = "a"; tags = {k = "a"} => Conflicting arguments
		text = "a" => create
		tags = {k = unknown("a")} => update
		tags = {k = "b"} => update
		text = "b" => update
		text = unknown("c") => replace
		=> replace`},
	{name: "Reinstall", rule: func(string) rule.Rule {
		return rule.Reinstall{Enabled: "flag", On: []string{"text"}, Allowed: "list", Recompute: []string{"status"}}
	}, top: true, scenario: `
		text = "a"; status = "s" => create
		text = "b"; list = ["text"] => update and status = s
		text = "b"; list = ["txet"] => Unknown attribute name
		text = "b"; flag = true => update and status = s
		text = unknown("c"); flag = true => update and status = ?
		text = "d"; flag = unknown(true) => update and status = ?
		=> replace`},
}

func TestBothSDKsTakeTheSameActions(t *testing.T) {
	playRows(t, transitions, conditions, rules)
}

func playRows(t *testing.T, tables ...[]row) {
	for _, table := range tables {
		for _, r := range table {
			t.Run(r.name, func(t *testing.T) {
				t.Parallel()
				used := everyField.usedBy(r.scenario + " other")
				r.play(t, "at the top", used, "", "%s")
				if !r.top {
					r.play(t, "in a block", fields{"outer": {kind: sdk.TypeList, block: used}}, "outer.*.", r.sibling()+"outer {\n%s\n}")
				}
			})
		}
	}
}

// sibling is a block that never changes, and that the rule must judge by itself. It has the config of the create.
func (r row) sibling() string {
	for line := range strings.Lines(r.scenario) {
		if config, ok := strings.CutSuffix(strings.TrimSpace(line), "=> create"); ok && strings.Contains(config, "=") {
			return "outer {\n" + strings.NewReplacer(";", "\n", "unknown(", "(").Replace(config) + "\n}\n"
		}
	}
	return ""
}

func (r row) play(t *testing.T, where string, fs fields, at, format string) {
	var steps []plantest.Step
	for line := range strings.Lines(strings.TrimSpace(r.scenario)) {
		config, outcome, _ := strings.Cut(strings.TrimSpace(line), "=> ")
		steps = append(steps, stepOf(fmt.Sprintf(format, strings.ReplaceAll(config, ";", "\n")), outcome))
	}
	for name, on := range map[string]func(fields, any, []rule.Rule) plantest.Case{"SDK": onSDK, "framework": onFramework} {
		t.Run(name+" "+where, func(t *testing.T) {
			c := on(fs, providerRegion, []rule.Rule{r.rule(at)})
			c.Steps = steps
			plantest.Run(t, c)
		})
	}
}

func stepOf(config, outcome string) plantest.Step {
	action, planned, hasValue := strings.Cut(outcome, " and ")
	want, isAction := map[string]plantest.Outcome{
		"create": plantest.Create(), "no change": plantest.NoChange(), "update": plantest.Update(), "replace": plantest.Replace(),
	}[action]
	if !isAction {
		return plantest.Step{Config: config, Want: plantest.Error(outcome)}
	}
	return plantest.Step{Config: config, Want: want, Check: func(t testing.TB, r plantest.Result) {
		if name, value, _ := strings.Cut(planned, " = "); hasValue && spell(r.Planned.GetAttr(name)) != value {
			t.Errorf("%s is planned as %#v, want %s", name, r.Planned.GetAttr(name), value)
		}
	}}
}

func spell(v cty.Value) string {
	switch {
	case !v.IsKnown():
		return "?"
	case v.IsNull():
		return "null"
	case v.Type() == cty.String:
		return v.AsString()
	}
	var entries []string
	for it := v.ElementIterator(); it.Next(); {
		key, value := it.Element()
		entries = append(entries, key.AsString()+":"+spell(value))
	}
	return strings.Join(entries, " ")
}
