package plantest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func sorted(list any) (texts []string) {
	for _, element := range list.([]any) {
		texts = append(texts, fmt.Sprint(element))
	}
	return slices.Sorted(slices.Values(texts))
}

// anyOrder is the order-insensitive suppressor that most providers have.
func anyOrder(k, _, _ string, d data) bool {
	o, n := d.GetChange(k[:strings.LastIndex(k, ".")])
	return slices.Equal(sorted(o), sorted(n))
}

func anyOrderOfRaw(k, _, _ string, d data) bool {
	name, _, _ := strings.Cut(k, ".")
	written := d.GetRawConfig().GetAttr(name)
	return !written.IsNull() && written.IsWhollyKnown() && anyOrder(k, "", "", d)
}

func onKeys(suffix string, f func(o, n string) bool) option {
	return suppress(func(k, o, n string, _ data) bool { return strings.HasSuffix(k, suffix) && f(o, n) })
}

func TestAuditFindsFaultsInCollections(t *testing.T) {
	t.Parallel()
	missingBlock := when(func(o, n string) bool { return o == "1" && n == "0" })
	runAuditCases(t, []auditCase{
		{"any order, by GetChange", fields{"x": listOf(text(), suppress(anyOrder))}, at("x", deletion, unknown)},
		{"the count of a list", fields{"x": listOf(text(), onKeys(".#", func(_, _ string) bool { return true }))}, at("x", drops, unknown)},
		{"the count reaches an address suppressor", fields{"x": listOf(text(), required, when(sameIP))}, at("x", drops, deletion, unknown)},
		{"a list that shrinks", fields{"x": listOf(integer(), required, atLeast(2), suppress(func(_, _, _ string, d data) bool {
			written := d.GetRawConfig().GetAttr("x")
			o, _ := d.GetChange("x")
			return written.IsKnown() && written.LengthInt() < len(o.([]any))
		}))}, at("x", deletion)},
		{"the elements of a list", fields{"x": listOf(text(ifNew))}, at("x", drops)},
		{"the keys of a map", fields{"x": mapOf(text(), ifUnset)}, at("x", deletion, unknown)},
		{"added keys of a map", fields{"x": mapOf(flag(), required, when(func(o, n string) bool { return o == "" && n != "" }))}, at("x", drops)},
		{"a panic on a key with a dot", fields{"x": mapOf(text(), suppress(func(k, _, _ string, d data) bool {
			return len(d.Get(k[:strings.LastIndex(k, ".")]).(map[string]any)) > 99
		}))}, at("x", panics)},
		{"a missing block", fields{"x": blocks(fields{"a": text(computed)}, single, missingBlock)}, at("x", deletion)},
		{"a block's fields", fields{"x": blocks(fields{"a": text(), "b": text()}, onKeys(".a", func(_, n string) bool { return n == "" }))}, at("x", deletion)},
		{"a field of the one block", fields{"b": blocks(fields{"x": text(ifUnset), "y": integer(required)}, single)}, at("b.0.x", deletion)},
		{"a field three blocks deep", fields{"a": blocks(fields{"b": blocks(fields{"c": blocks(fields{"x": text(required, ifNew)}, required)}, single)})}, at("a.*.b.0.c.*.x", drops)},
		{"a field of a block that is added", fields{"b": blocks(fields{"x": text(required, suppress(func(_, o, _ string, d data) bool {
			return d.Id() != "" && o == ""
		}))}, required)}, at("b.*.x", drops)},
		{"a field of an attribute written as a block", fields{"b": blocks(fields{"x": text(ifUnset), "y": text(required)}, asAttr)}, at("b.*.x", deletion)},
		{"an empty block is nil", fields{"x": blocks(fields{"a": text()}, single, suppress(func(_, _, _ string, d data) bool {
			list := d.Get("x").([]any)
			return len(list) > 0 && list[0].(map[string]any)["a"] == "never"
		}))}, at("x", panics)},

		{"an optional field in a set", fields{"s": blockSet(fields{"name": text(required), "x": text(foldCase)})}, at("s.*.x", phantom)},
		{"a removed field in a set", fields{"s": blockSet(fields{"port": integer(required), "x": text(required, ifUnset)})}, at("s.*.x", phantom)},
		{"a set in a list", fields{"b": blocks(fields{"s": blockSet(fields{"name": text(required), "x": text(foldCase)})})}, at("b.*.s.*.x", phantom)},
		{"a phantom that an outer suppressor keeps from the plan, and not from Update", fields{"o": blockSet(fields{
			"s": blockSet(fields{"n": integer(), "c": setOf(text(), computed), "x": text(forceNew, ifNew)}, required),
		}, forceNew, ifNew)}, append(at("o", drops, unknown), at("o.*.s.*.x", drops, unknown, phantom)...)},
		{"a phantom that the set's own suppressor undoes", namedSet(text(foldCase), ifUnset), at("s", unknown)},
		{"the elements of a set", fields{"x": setOf(text(ifUnset))}, at("x", deletion, phantom)},
	})
}

func TestAuditPassesSoundCollections(t *testing.T) {
	t.Parallel()
	runAuditCases(t, []auditCase{
		{reason: "any order, guarded by the raw config", schema: fields{"x": listOf(text(), suppress(anyOrderOfRaw))}},
		{reason: "a deleted block is switched off", schema: fields{"x": blocks(fields{"on": flag(byDefault(false))}, single, onKeys(".#", func(_, n string) bool { return n == "0" }))}},
		{reason: "case of a list", schema: fields{"x": listOf(text(), foldCase)}},
		{reason: "case of a list's elements", schema: fields{"x": listOf(text(foldCase))}},
		{reason: "case of a map's values", schema: fields{"x": mapOf(text(), when(func(o, n string) bool { return o != "" && strings.EqualFold(o, n) }))}},
		{reason: "a map's Elem is never asked", schema: fields{"x": mapOf(text(always))}},
		{reason: "keys of the server", schema: fields{"x": mapOf(text(), suppress(func(k, _, n string, _ data) bool { return strings.HasPrefix(k, "x.sys/") && n == "" }))}},
		{reason: "case of a field", schema: fields{"b": blocks(fields{"x": text(foldCase), "y": text(readOnly), "z": flag(byDefault(true))})}},
		{reason: "case of a block", schema: fields{"x": blocks(fields{"a": text(), "b": listOf(text())}, foldCase)}},
		{reason: "a field in a set that is never empty", schema: fields{"s": blockSet(fields{"name": text(required), "x": text(byDefault("fast"), foldCase)})}},
		{reason: "a set with no suppressor", schema: fields{"s": blockSet(fields{"a": text(), "m": mapOf(text())})}},
		{reason: "a suppressor in a set that never fires on a removal", schema: fields{"s": blockSet(fields{"name": text(required), "x": text(when(func(o, n string) bool {
			return o != n && n != "" && strings.EqualFold(o, n)
		}))})}},
	})
}
