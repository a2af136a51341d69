package plantest_test

import (
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
)

// between is a suppressor that is asked only about a change from one known value to another.
func between(hide func(o, n string, d data) bool) option {
	return suppress(func(k, o, n string, d data) bool {
		return o != "" && n != "" && d.GetRawConfig().IsWhollyKnown() && k[len(k)-1] != '#' && k[len(k)-1] != '%' && hide(o, n, d)
	})
}

func TestAuditOfHiddenChanges(t *testing.T) {
	t.Parallel()
	all := between(func(_, _ string, _ data) bool { return true })
	untilRotated := between(func(_, _ string, d data) bool { return !d.HasChange("version") })
	runAuditCases(t, []auditCase{
		{"once there is an id", fields{"x": text(required, suppress(func(_, _, _ string, d data) bool { return d.Id() != "" }))}, at("x", everyChange, unknown)},
		{"any text", fields{"x": text(all, forceNew)}, at("x", everyChange)},
		{"any choice", fields{"x": text(all, tiers)}, at("x", everyChange)},
		{"a bool", fields{"x": flag(all, required)}, at("x", everyChange)},
		{"the values of a map", fields{"x": mapOf(text(), all)}, at("x", everyChange)},
		{"a field of a block", fields{"b": blocks(fields{"x": text(all), "y": text(required)})}, at("b.*.x", everyChange)},
		{"only the length of a list", fields{"x": listOf(text(), required, between(func(_, _ string, d data) bool {
			o, n := d.GetChange("x")
			return len(o.([]any)) == len(n.([]any))
		}))}, at("x", everyChange)},

		{reason: "declared", schema: fields{"x": text(suppress(diffsuppress.IgnoreAfterCreate))}},
		{reason: "a number that may only shrink", schema: fields{"x": integer(required, valid(validation.IntAtLeast(1)), between(func(o, n string, _ data) bool {
			a, _ := strconv.Atoi(o)
			b, _ := strconv.Atoi(n)
			return b > a
		}))}},
		{reason: "addresses show", schema: fields{"x": text(between(func(o, n string, _ data) bool { return sameIP(o, n) }))}},
		{reason: "shows when a sibling changes", schema: fields{"x": text(untilRotated), "version": integer()}},
		{reason: "shows under one choice", schema: fields{"tier": text(tiers), "x": text(between(func(_, _ string, d data) bool { return d.Get("tier") != "BRONZE" }))}},
		{reason: "valid values may show", schema: fields{"x": text(all, riddle)}},
		{reason: "a StateFunc hides it anyway", schema: fields{"x": text(required, all, stateFunc(func(string) string { return "set" }))}},
	})
}

func TestAuditOfDefaults(t *testing.T) {
	t.Parallel()
	choices := func(c ...string) option { return valid(validation.StringInSlice(c, false)) }
	either := when(func(o, n string) bool { return (o == "NONE" || o == "DISABLED") && n == "" })
	runAuditCases(t, []auditCase{
		{"both ways, so Create never gets it", fields{"x": text(tiers, when(func(o, n string) bool { return o+n == "GOLD" }))}, at("x", drops)},
		{"two values, of which only one can be the default", fields{"x": text(either, choices("NONE", "DISABLED", "ON"))}, at("x", deletion)},
		{"the same with other choices between them", fields{"x": text(either, choices("NONE", "ON", "DISABLED", "AUTO"))}, at("x", deletion)},

		{reason: "both ways, once there is an id", schema: fields{"x": text(tiers, suppress(func(_, o, n string, d data) bool { return d.Id() != "" && o+n == "GOLD" }))}},
		{reason: "two values, declared", schema: fields{"x": text(choices("NONE", "DISABLED", "ON"),
			suppress(diffsuppress.Any(diffsuppress.OmittedIs("NONE"), diffsuppress.OmittedIs("DISABLED"))))}},
	})
}
