package plantest_test

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/plantest"
)

func namedSet(x *schema.Schema, o ...option) fields {
	return fields{"s": blockSet(fields{"name": text(required), "x": x}, o...)}
}

func hashText(f func(m rawState) string) option {
	return hash(func(v any) int { return schema.HashString(f(v.(rawState))) })
}

// hashX hashes the name soundly, and what f makes of x.
func hashX[T any](f func(x T) any) option {
	return hashText(func(m rawState) string { return fmt.Sprintf("%q %v", m["name"], f(m["x"].(T))) })
}

func hashOf(names ...string) option {
	return hash(func(v any) int {
		var parts []any
		for _, name := range names {
			part := v.(map[string]any)[name]
			if set, ok := part.(*schema.Set); ok {
				part = set.List()
			}
			parts = append(parts, part)
		}
		return schema.HashString(strings.ToLower(fmt.Sprintf("%q", parts)))
	})
}

func TestAuditOfSetHashes(t *testing.T) {
	t.Parallel()
	runAuditCases(t, []auditCase{
		{"an int left out", namedSet(integer(), hashOf("name")), at("s.*.x", ignores)},
		{"a bool left out", namedSet(flag(byDefault(true)), hashOf("name")), at("s.*.x", ignores)},
		{"a choice left out", namedSet(text(computed, tiers), hashOf("name"), single), at("s.*.x", ignores)},
		{"a map left out", namedSet(mapOf(text()), hashOf("name")), at("s.*.x", ignores)},
		{"a block left out", namedSet(blocks(fields{"a": text(), "b": text(readOnly)}, single), hashOf("name")), at("s.*.x.0.a", ignores)},
		{"a required field left out", namedSet(integer(), hashOf("x")), at("s.*.name", ignores)},
		{"the stock hash of another schema", namedSet(float(), hash(schema.HashResource(resourceOf(fields{"name": text(required)})))), at("s.*.x", ignores)},
		{"a set within a set", fields{"outer": blockSet(namedSet(text(), hashOf("name")))}, at("outer.*.s.*.x", ignores)},
		{"a constant", fields{"s": setOf(text(), hash(func(any) int { return 1 }))}, at("s", ignores)},
		{"in a set of at least three", namedSet(integer(), hashOf("name"), atLeast(3)), at("s.*.x", ignores)},
		{"an empty block is nil", fields{"s": blockSet(fields{"x": text()}, hashOf("x"))}, at("s", panics)},
		{"a panic", namedSet(listOf(text()), hash(func(v any) int {
			m := v.(map[string]any)
			return schema.HashString(fmt.Sprintf("%q %q %q", m["name"], m["x"].([]any)[0], m["x"]))
		})), at("s", panics)},

		{reason: "every field, in any case", schema: namedSet(setOf(text()), hashOf("name", "x"))},
		{reason: "a computed field left out", schema: namedSet(text(readOnly), hashOf("name"))},
		{reason: "a change that a StateFunc hides under any hash", schema: namedSet(text(stateFunc(func(string) string { return "set" })), hashOf("name", "x"))},
		{reason: "strings", schema: fields{"s": setOf(text(), hash(schema.HashString))}},
		{reason: "a hash that parses", schema: fields{"s": setOf(text(), hash(func(v any) int {
			return schema.HashString(net.ParseIP(v.(string)).String())
		}))}},
	})
}

func TestAuditPassesAHashWhoseEditsAreRefused(t *testing.T) {
	t.Parallel()
	checkFindings(t, hooked(namedSet(integer(), hashOf("name"), single), func(d resourceDiff, _ any) error {
		return refuseIf("nothing may change", func(d resourceDiff) bool { return d.Id() != "" })(d)
	}), nil)
}

func TestAuditOfHashesOfInnerCollections(t *testing.T) {
	t.Parallel()
	first := func(l []any) any { return l[:min(1, len(l))] }
	runAuditCases(t, []auditCase{
		{"the first of a list", namedSet(listOf(text()), hashX(first)), at("s.*.x", ignores)},
		{"the last of a list", namedSet(listOf(integer()), hashX(func(l []any) any { return l[max(0, len(l)-1):] })), at("s.*.x", ignores)},
		{"the first and the length", namedSet(listOf(flag()), hashX(func(l []any) any { return []any{first(l), len(l)} })), at("s.*.x", ignores)},
		{"the first of a set", namedSet(setOf(text()), hashX(func(s *schema.Set) any { return first(s.List()) })), at("s.*.x", ignores)},
		{"the first block", namedSet(blocks(fields{"a": text()}), hashX(first)), at("s.*.x.*.a", ignores)},

		{reason: "the only element", schema: namedSet(listOf(text(), single), hashX(first))},
		{reason: "the only block", schema: namedSet(blocks(fields{"a": text()}, single), hashX(first))},
		{reason: "a list in any order, without repeats", schema: namedSet(listOf(text()), hashX(func(l []any) any { return slices.Compact(sorted(l)) }))},
	})
}

func TestAuditOfHashesThatJoin(t *testing.T) {
	t.Parallel()
	joins := at("s", plantest.HashJoinsFields)
	two := func(a, b *schema.Schema, format string) fields {
		required(a)
		return fields{"s": blockSet(fields{"a": a, "b": b}, hashText(func(m rawState) string { return fmt.Sprintf(format, m["a"], m["b"]) }))}
	}
	port := valid(validation.IsPortNumber)
	runAuditCases(t, []auditCase{
		{"two ports", two(integer(required, port), integer(required, port), "%d%d"), joins},
		{"two texts, the other way round", two(text(), text(), "%[2]s%[1]s;"), joins},
		{"a text and a number", two(text(required), integer(valid(validation.IntAtMost(20))), "%s%d"), joins},
		{"the elements of a list", namedSet(listOf(text()), hashX(func(l []any) any { return fmt.Sprint(l...) })), joins},
		{"the fields of an inner block", namedSet(blocks(fields{"a": text(), "b": text()}, single), hashX(func(l []any) any {
			if len(l) == 0 || l[0] == nil {
				return ""
			}
			return fmt.Sprint(l[0].(rawState)["a"], l[0].(rawState)["b"])
		})), joins},

		{reason: "a separator", schema: two(integer(), integer(), "%d-%d")},
		{reason: "a fixed width", schema: two(integer(port), integer(port), "%05d%05d")},
		{reason: "a choice and a number", schema: two(text(required, tiers), integer(), "%s%d")},
		{reason: "a number and a bool", schema: two(integer(), flag(), "%d%t")},
		{reason: "two addresses that are parsed", schema: fields{"s": blockSet(fields{"a": text(required), "b": text()}, hashText(func(m rawState) string {
			return fmt.Sprint(net.ParseIP(m["a"].(string)), net.ParseIP(m["b"].(string)))
		}))}},
	})
}

func TestAuditOfUnstableHashes(t *testing.T) {
	t.Parallel()
	unstable := at("s", plantest.HashUnstable)
	inAnyOrder := func(m rawState) (text string) {
		for key, value := range m {
			text += fmt.Sprintf("%s=%v;", key, value)
		}
		return text
	}
	ranging := hashX(func(m rawState) any { return inAnyOrder(m) })
	cases := []auditCase{
		{"a range over a map", namedSet(mapOf(text()), ranging), unstable},
		{"beside one of a group", fields{"s": namedSet(mapOf(text()), ranging)["s"], "a": text(exactlyOne("a", "b")), "b": text(exactlyOne("a", "b"))}, unstable},
		{reason: "no valid config can show it", schema: fields{"s": namedSet(mapOf(text()), ranging)["s"], "a": text(required, riddle)}},
		{"a range over the element", namedSet(integer(), hashText(inAnyOrder)), unstable},
		{"a list through a map", namedSet(listOf(text()), hashX(func(l []any) any {
			seen := rawState{}
			for _, v := range l {
				seen[fmt.Sprint(v)] = true
			}
			return inAnyOrder(seen)
		})), unstable},
		{"a set's address", namedSet(setOf(text()), hashX(func(s *schema.Set) any { return fmt.Sprintf("%p", s) })), unstable},
		{"the whole element printed, with a set in it", namedSet(setOf(text()), hashText(func(m rawState) string { return fmt.Sprint(m) })), unstable},
		{"an inner set's address", fields{"o": blockSet(namedSet(setOf(text()), hashX(func(s *schema.Set) any { return fmt.Sprintf("%p", s) })))}, at("o.*.s", plantest.HashUnstable)},
		{"an inner set's, and not the outer's", namedSet(namedSet(mapOf(text()), ranging)["s"], hashOf("name", "x")), at("s.*.x", plantest.HashUnstable)},

		{reason: "sorted keys", schema: namedSet(mapOf(text()), hashX(func(m rawState) (text any) {
			for _, key := range slices.Sorted(maps.Keys(m)) {
				text = fmt.Sprintf("%v;%s=%s", text, key, m[key])
			}
			return text
		}))},
		{reason: "a range whose order does not count", schema: namedSet(mapOf(text()), hashX(func(m rawState) any {
			sum := 0
			for key, value := range m {
				sum ^= schema.HashString(fmt.Sprint(key, "=", value))
			}
			return sum
		}))},
		{reason: "the whole element printed, with a map in it", schema: namedSet(mapOf(text()), hashText(func(m rawState) string { return fmt.Sprint(m) }))},
	}
	runAuditCases(t, cases)

	t.Run("the same findings every time", func(t *testing.T) {
		t.Parallel()
		p := providerOf(resourceOf(fields{"s": blockSet(fields{"name": text(foldCase), "x": mapOf(text())}, ranging)}))
		first := plantest.Audit(p)
		for range 10 {
			if diff := cmp.Diff(first, plantest.Audit(p)); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
