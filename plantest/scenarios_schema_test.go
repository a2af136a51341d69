package plantest_test

import (
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

var valueScenarios = []scenario{
	about("a whole life", fields{"name": text(required, forceNew), "size": integer()},
		with(then(`name = "a"`, create), "id", cty.StringVal("id-1")),
		then("name = \"a\"\nsize = 2", update("size")),
		with(then("name = \"b\"\nsize = 3", replace("name")), "id", cty.StringVal("id-2")),
		step{Destroy: true, Want: deleted}),
	about("nothing to destroy", fields{"x": text()}, step{Destroy: true, PlanOnly: true, Want: noChange}),
	about("every primitive", fields{"s": text(), "i": integer(), "f": float(), "b": flag()}, then("s = 1\ni = \"2\"\nf = 0.1\nb = \"true\"", create)),
	about("an argument is deleted", fields{"x": text()}, applied(`{"x": "a"}`, ``, update("x"))),
	about("empty for null", fields{"x": text()}, planned(`{}`, `x = ""`, noChange)),
	about("zero for null", fields{"i": integer(), "b": flag()}, planned(`{}`, "i = 0\nb = false", noChange)),
	about("a default returns", fields{"x": text(byDefault("d"))}, planned(`{"x": "a"}`, ``, update("x"))),
	about("a new default replaces", fields{"x": flag(byDefault(true), forceNew)}, planned(`{}`, ``, replace("x"))),
	about("Computed keeps its value", fields{"x": text(computed), "y": text(readOnly)}, planned(`{"x": "a", "y": "b"}`, ``, noChange)),
	about("two paths force replacement", fields{"a": text(forceNew), "b": text(forceNew), "c": text(forceNew)},
		planned(`{"a": "1", "b": "1", "c": "1"}`, "a = 2\nb = 1\nc = 2", replace("a", "c"))),
	about("a suppressed change", fields{"x": text(foldCase, forceNew)}, applied(`{"x": "a"}`, `x = "A"`, noChange)),
	about("a suppressed change beside a replacement", fields{"x": text(foldCase), "y": text(forceNew)},
		with(applied(`{"x": "a", "y": "1"}`, "x = \"A\"\ny = 2", replace("y")), "x", cty.StringVal("A"))),
	about("suppressed on create", fields{"x": text(ifNew)}, with(then(`x = "a"`, create), "x", cty.NullVal(cty.String))),
	about("a StateFunc", fields{"x": text(stateFunc(strings.ToUpper))}, with(then(`x = "a"`, create), "x", cty.StringVal("A"))),
	about("a sensitive value", fields{"x": text(sensitive, forceNew)}, planned(`{"x": "a"}`, `x = "b"`, replace("x"))),
	about("a write-only value", fields{"x": text(writeOnly), "v": integer()},
		with(then("x = \"a\"\nv = 1", create), "x", cty.NullVal(cty.String)), then("x = \"b\"\nv = 1", noChange)),
	about("a heredoc", fields{"x": text()}, planned(`{"x": "a"}`, "x = <<-EOT\n  a\n  EOT", update("x"))),
	about("composed and decomposed accents", fields{"x": text()}, planned(`{"x": "e\u0301"}`, `x = "\u00e9"`, noChange)),
	about("a big integer is damaged on load", fields{"x": float()}, planned(`{"x": 9007199254740993}`, `x = 9007199254740992`, noChange)),

	about("unknown on create", fields{"x": text()}, with(then(`x = unknown("a")`, create), "x", cty.StringVal("a"))),
	about("unknown in each step", fields{"x": integer()}, then(`x = unknown(1)`, create), then(`x = unknown(1)`, update("x")), then(`x = 1`, noChange)),
	about("unknown replaces even if it ends the same", fields{"x": text(forceNew)}, applied(`{"x": "a"}`, `x = unknown("a")`, replace("x"))),
	about("unknown that ends null", fields{"x": text()}, applied(`{"x": "a"}`, `x = unknown(null)`, update("x"))),
	about("unknown in a template", fields{"x": text()}, applied(`{"x": "a"}`, `x = "p-${upper(unknown("b"))}"`, update("x"))),
	about("unknown over Computed", fields{"x": text(computed)}, applied(`{"x": "a"}`, `x = unknown("b")`, update("x"))),
	about("a suppressed unknown is a perpetual diff", fields{"x": integer(when(func(_, n string) bool { return n == "0" }))},
		applied(`{"x": 1}`, `x = unknown(2)`, fails("perpetual diff"))),
	about("a suppressed unknown beside a change", fields{"x": integer(when(func(_, n string) bool { return n == "0" })), "y": text()},
		applied(`{"x": 1}`, "x = unknown(2)\ny = 1", fails("Provider produced inconsistent final plan"))),
	about("an unknown that fails validation after the destroy", fields{"x": text(forceNew, valid(validation.IsCIDR))},
		applied(`{"x": "10.0.0.0/8"}`, `x = unknown("no")`, fails("valid CIDR")), then(`x = "10.0.0.0/8"`, create)),
}

var collectionScenarios = []scenario{
	about("a list grows", fields{"x": listOf(text())}, planned(`{"x": ["a"]}`, `x = ["a", "b"]`, update("x.1"))),
	about("a list is reordered", fields{"x": listOf(text(), forceNew)}, planned(`{"x": ["a", "b"]}`, `x = ["b", "a"]`, replace("x"))),
	about("an empty list for null", fields{"x": listOf(text(), forceNew)}, applied(`{}`, `x = []`, noChange)),
	about("a list is deleted", fields{"x": listOf(integer())}, applied(`{"x": [1, 2]}`, ``, update("x"))),
	about("a null in a list", fields{"x": listOf(text())}, planned(``, `x = ["a", null]`, fails("Null value found in list"))),
	about("an unknown list", fields{"x": listOf(text())}, applied(`{"x": ["a"]}`, `x = unknown(["b", "c"])`, update("x"))),
	about("an unknown in a list", fields{"x": listOf(text())}, applied(`{"x": ["a"]}`, `x = ["a", unknown("b")]`, update("x"))),
	about("order is suppressed", fields{"x": listOf(text(), suppress(anyOrder))}, planned(`{"x": ["a", "b"]}`, `x = ["b", "a"]`, noChange)),
	about("and so is deletion", fields{"x": listOf(text(), suppress(anyOrder))}, planned(`{"x": ["a", "b"]}`, ``, noChange)),
	about("a list of lists", fields{"x": listOf(listOf(integer()))}, planned(`{"x": [[1], [2]]}`, `x = [[1], [3]]`, update("x.1.0"))),
	about("a set has no order", fields{"x": setOf(text())}, planned(`{"x": ["b", "a"]}`, `x = ["a", "b", "a"]`, noChange)),
	about("a set changes", fields{"x": setOf(integer(), forceNew)}, applied(`{"x": [1, 2]}`, `x = [2, 3]`, replace("x"))),
	about("unknowns in a set merge", fields{"x": setOf(text())}, then(`x = [unknown("a"), unknown("a")]`, create)),
	about("a hash collision", fields{"x": setOf(text(), hash(schema.HashString))}, planned(``, `x = ["plumless", "buckeroo"]`, create)),
	about("a computed set loses an unknown", fields{"x": setOf(text(), computed)}, applied(`{"x": ["a"]}`, `x = unknown(["b"])`, fails("perpetual diff"))),
	about("a map changes", fields{"x": mapOf(text())},
		applied(`{"x": {"a": "1", "b.c": "2", "d": "3"}}`, `x = { a = 1, "b.c" = 9, e = 4 }`, update(`x["b.c"]`, `x["d"]`, `x["e"]`))),
	about("a map key replaces", fields{"x": mapOf(flag(), forceNew)}, planned(`{"x": {"a": true}}`, `x = { a = false }`, replace("x"))),
	about("an unknown in a map", fields{"x": mapOf(text())}, applied(`{"x": {"a": "1"}}`, `x = { a = 1, b = unknown("2") }`, update("x"))),
	about("a null in a map", fields{"x": mapOf(text())}, planned(`{"x": {"a": "1"}}`, `x = { a = 1, b = null }`, noChange)),
	about("computed collections settle", fields{"l": listOf(text(), readOnly), "m": mapOf(text(), readOnly), "s": setOf(text(), computed)}, then(``, create)),
}

var (
	disks = fields{"disk": blocks(fields{"size": integer(), "kind": text(forceNew), "uuid": text(readOnly)})}
	rules = fields{"rule": blockSet(fields{"port": integer(required), "note": text(computed), "arn": text(readOnly)})}

	oneDisk  = `{"disk": [{"size": 1, "kind": "a", "uuid": "u"}]}`
	twoRules = `{"rule": [{"port": 1, "note": "n1", "arn": "a1"}, {"port": 2, "note": "n2", "arn": "a2"}]}`
)

var blockScenarios = []scenario{
	about("a field changes", disks, applied(oneDisk, "disk {\nsize = 2\nkind = \"a\"\n}", update("disk.0.size"))),
	about("a field replaces", disks, planned(oneDisk, "disk {\nsize = 1\nkind = \"b\"\n}", replace("disk.*.kind"))),
	about("a block is added", disks, applied(oneDisk, "disk {\nsize = 1\nkind = \"a\"\n}\ndisk { size = 5 }", update("disk.1"))),
	about("a block is removed", disks, planned(oneDisk, ``, replace("disk.0.kind"))),
	about("an empty block", disks, then(`disk {}`, create)),
	about("an unknown field", disks, applied(oneDisk, "disk {\nsize = unknown(2)\nkind = \"a\"\n}", update("disk.0.size"))),
	about("a dynamic block", disks, then("dynamic \"disk\" {\nfor_each = [1, 2]\ncontent { size = unknown(disk.value) }\n}", create)),
	about("an unknown dynamic block", rules, applied(twoRules, "dynamic \"rule\" {\nfor_each = unknown([3])\ncontent { port = rule.value }\n}", update("rule"))),
	about("an unknown dynamic block hides a replacement", disks,
		applied(oneDisk, "dynamic \"disk\" {\nfor_each = unknown([\"b\"])\ncontent { kind = disk.value }\n}", fails("inconsistent final plan"))),
	about("set elements keep what was computed", rules, planned(twoRules, "rule { port = 2 }\nrule { port = 1 }", noChange)),
	about("a set element is edited", rules, applied(twoRules, "rule { port = 1 }\nrule { port = 3 }", update("rule.*.port"))),
	about("a computed field of a set element is set", rules, planned(twoRules, "rule { port = 1 }\nrule {\nport = 2\nnote = \"x\"\n}", update("rule"))),
	about("a list in a set", fields{"s": blockSet(fields{"n": text(), "l": blocks(fields{"v": text(), "c": text(readOnly)})})},
		planned(`{"s": [{"n": "a", "l": [{"v": "1", "c": "c"}]}]}`, "s {\nn = \"a\"\nl { v = 1 }\n}", noChange)),
	about("a set in a set", fields{"s": blockSet(fields{"c": text(readOnly), "t": blockSet(fields{"v": text(), "c": text(readOnly)})})},
		planned(`{"s": [{"c": "c", "t": [{"v": "1", "c": "c"}]}]}`, "s {\nt { v = 1 }\n}\ns {\nt { v = 2 }\n}", update("s"))),
	about("a phantom element", fields{"s": blockSet(fields{"n": text(required), "x": text(foldCase)})},
		planned(`{"s": [{"n": "a", "x": ""}]}`, `s { n = "b" }`, update("s"))),
	about("a partial hash", fields{"s": blockSet(fields{"name": text(), "x": integer()}, hashOf("name"))},
		planned(`{"s": [{"name": "a", "x": 1}]}`, "s {\nname = \"a\"\nx = 2\n}", noChange)),
	about("a computed block is omitted", fields{"b": blocks(fields{"v": text()}, computed, single)}, applied(`{"b": [{"v": "a"}]}`, ``, noChange)),
	about("a computed block on create", fields{"b": blocks(fields{"v": text()}, computed, single)}, then(``, create)),
	about("a sensitive field", fields{"b": blocks(fields{"v": text(sensitive), "n": text()})}, planned(`{"b": [{"v": "a"}]}`, `b { v = "b" }`, update("b.0.v"))),
	about("an attribute written as blocks", fields{"b": blocks(fields{"v": text(), "n": integer()}, asAttr, computed)},
		then(`b { v = "a" }`, create), planned(``, `b = []`, update("b")), planned(``, `b = [{ v = "a", n = 1 }]`, update("b.0.n"))),
	about("a set attribute written as dynamic blocks", fields{"b": blockSet(fields{"v": text()}, asAttr)},
		planned(``, "dynamic \"b\" {\nfor_each = [1, 2]\ncontent { v = b.value }\n}", create)),
}

func ignoring(what, config string) string {
	return config + "\nlifecycle { ignore_changes = " + what + " }"
}

var tagged = fields{"name": text(forceNew), "size": integer(), "tags": mapOf(text()), "arn": text(readOnly), "zone": text(computed)}

var configScenarios = []scenario{
	about("a missing argument", fields{"x": text(required)}, planned(``, ``, fails(`The argument "x" is required`))),
	about("a required null", fields{"x": text(required)}, planned(``, `x = null`, fails("Missing required argument"))),
	about("an unsupported argument", fields{"size": text()}, planned(``, `sise = 1`, fails(`Did you mean "size"?`))),
	about("a wrong type", fields{"x": integer()}, planned(``, `x = "a"`, fails("Incorrect attribute value type"))),
	about("a computed argument", fields{"x": text(readOnly), "y": text()}, planned(``, `x = "a"`, fails("Value for unconfigurable attribute"))),
	about("too many blocks", fields{"b": blocks(fields{"v": text()}, single)}, planned(``, "b {}\nb {}", fails("Too many b blocks"))),
	about("too few blocks", fields{"b": blocks(fields{"v": text()}, required)}, planned(``, ``, fails("Insufficient b blocks"))),
	about("a syntax error", fields{"x": text()}, planned(``, `x = = 1`, fails("Invalid expression"))),
	about("a conflict", fields{"a": text(conflicts("b")), "b": text()}, planned(``, "a = 1\nb = 2", fails("conflicts with b"))),
	about("a validator in a block", fields{"b": blocks(fields{"v": text(tiers)})}, planned(``, `b { v = "tin" }`, fails("to be one of"))),
	about("a warning", fields{"x": text(deprecated)}, planned(``, `x = 1`, create)),
	about("functions", fields{"x": text(), "l": listOf(text())}, planned(``,
		"x = base64encode(jsonencode(merge({ a = 1 }, { b = [true] })))\nl = [for i in reverse(range(3)) : format(\"%02d\", i)]", create)),

	about("an ignored argument", tagged, applied(`{"name": "a", "size": 1}`, ignoring("[name]", "name = \"b\"\nsize = 2"), update("size"))),
	about("an ignored unknown", tagged, applied(`{"name": "a"}`, ignoring("[name]", `name = unknown("b")`), noChange)),
	about("nothing is ignored on replacement", tagged,
		with(applied(`{"name": "a", "size": 1}`, ignoring("[size]", "name = \"b\"\nsize = 2"), replace("name")), "size", cty.NumberIntVal(2))),
	about("an ignored key is kept", tagged, planned(`{"tags": {"a": "1", "b": "1"}}`, ignoring(`[tags["a"]]`, `tags = { b = 2 }`), update(`tags["b"]`))),
	about("an ignored key is not added", tagged, planned(`{}`, ignoring(`[tags["a"]]`, `tags = { a = 1 }`), noChange)),
	about("an ignored key of a deleted map", tagged, planned(`{"tags": {"a": "1"}}`, ignoring(`[tags["a"]]`, ``), noChange)),
	about("a key after a dot is not ignored", tagged, planned(`{"tags": {"a": "1"}}`, ignoring(`[tags.a]`, `tags = { a = 2 }`), update("tags"))),
	about("an ignored field", disks, planned(oneDisk, ignoring("[disk[0].kind]", "disk {\nsize = 2\nkind = \"b\"\n}"), update("disk.0.size"))),
	about("an ignored field of a deleted block", disks, planned(oneDisk, ignoring("[disk[0].kind]", ``), replace())),
	about("an ignored StateFunc", fields{"x": text(stateFunc(func(s string) string { return s + "!" }))}, planned(`{"x": "a!"}`, ignoring("[x]", `x = "b"`), noChange)),
	about("all is ignored", tagged, applied(`{"name": "a", "arn": "r", "zone": "z"}`, ignoring("all", "name = \"b\"\nzone = \"y\""), noChange)),
	about("an unknown map is not ignored", tagged, planned(`{"tags": {"a": "1"}}`, ignoring("[tags]", `tags = unknown({ a = 2 })`), update("tags"))),
	about("an ignored typo", tagged, planned(``, ignoring("[nam]", ``), fails("Unsupported attribute"))),
	about("prevent_destroy", tagged, planned(`{"name": "a"}`, "name = \"b\"\nlifecycle { prevent_destroy = true }", fails("cannot be destroyed"))),
}
