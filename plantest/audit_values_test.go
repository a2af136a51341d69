package plantest_test

import (
	"encoding/json"
	"errors"
	"math"
	"net"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

func sameIP(a, b string) bool { return net.ParseIP(a).Equal(net.ParseIP(b)) }

func sameJSONOrBothBad(a, b string) bool {
	var x, y any
	_, _ = json.Unmarshal([]byte(a), &x), json.Unmarshal([]byte(b), &y)
	return reflect.DeepEqual(x, y)
}

func sameOrUnparsed(a, b string) bool {
	x, errA := time.ParseDuration(a)
	y, errB := time.ParseDuration(b)
	return errA != nil || errB != nil || x == y
}

func omitted(k string, d data) bool { return d.GetRawConfig().GetAttr(k).IsNull() }

// riddle is a validator that gives no hint of what it wants.
var riddle = valid(func(v any, _ string) ([]string, []error) {
	if v != "x/open/sesame" {
		return nil, []error{errors.New("riddle")}
	}
	return nil, nil
})

var (
	tiers    = valid(validation.StringInSlice([]string{"GOLD", "SILVER", "BRONZE"}, true))
	lastPart = when(func(o, n string) bool { return strings.Split(o, "/")[2] == strings.Split(n, "/")[2] })
)

func TestAuditFindsFaultsInValues(t *testing.T) {
	t.Parallel()
	x := func(o ...option) fields { return fields{"x": text(o...)} }
	runAuditCases(t, []auditCase{
		{"anything", x(always), at("x", drops, deletion, unknown, everyChange)},
		{"no old value", x(ifNew), at("x", drops, unknown)},
		{"no old value, required", x(required, forceNew, ifNew), at("x", drops, unknown)},
		{"no new value, by the raw config", x(suppress(func(k, _, n string, d data) bool {
			return n == "" && d.GetRawConfig().GetAttr(k).IsKnown()
		})), at("x", deletion)},
		{"no new value", x(ifUnset), at("x", deletion)},
		{"old ends in new", x(when(strings.HasSuffix)), at("x", deletion)},
		{"new starts with old", x(required, when(func(o, n string) bool { return strings.HasPrefix(n, o) })), at("x", drops, unknown)},
		{"after create", x(suppress(func(_, _, _ string, d data) bool { return d.Id() != "" })), at("x", deletion, unknown, everyChange)},
		{"two addresses that do not parse", x(when(sameIP)), at("x", drops, deletion, unknown)},
		{"the same behind a validator", x(when(sameIP), valid(validation.IsIPAddress)), at("x", unknown)},
		{"JSON errors dropped", x(when(sameJSONOrBothBad)), at("x", drops, deletion, unknown)},
		{"true on a parse error", x(when(sameOrUnparsed)), at("x", drops, deletion, unknown)},
		{"only for JSON", x(when(func(o, n string) bool { return strings.HasPrefix(o, "{") && n == "" })), at("x", deletion)},
		{"only for a CIDR", x(required, when(func(o, n string) bool { _, _, err := net.ParseCIDR(n); return o == "" && err == nil })), at("x", drops)},
		{"only for an ARN", x(when(func(o, n string) bool { return strings.HasPrefix(o, "arn:") && !strings.HasPrefix(n, "arn:") })), at("x", deletion, unknown)},
		{"only for capitals", x(required, when(func(o, n string) bool { return o == "" && n != strings.ToLower(n) })), at("x", drops, unknown)},
		{"only for a word", x(when(func(_, n string) bool { return n == "latest" })), at("x", drops)},
		{"the default on create", x(byDefault("fast"), when(func(o, n string) bool { return o == "" && n == "fast" })), at("x", drops)},
		{"a return to the default", x(byDefault("fast"), when(func(o, n string) bool { return o != "" && n == "fast" })), at("x", deletion)},
		{"the marker of an unknown", x(required, when(func(_, n string) bool { return strings.HasPrefix(n, "74D93920") })), at("x", unknown)},
		{"GetChange of JSON", x(suppress(func(k, _, _ string, d data) bool {
			o, n := d.GetChange(k)
			return structure.SuppressJsonDiff(k, o.(string), n.(string), d)
		})), at("x", deletion)},
		{"one of the choices", x(tiers, when(func(o, n string) bool { return o == "" && n == "BRONZE" })), at("x", drops)},
		{"choices behind a diag validator", x(ifUnset, func(s *schema.Schema) {
			s.ValidateDiagFunc = validation.ToDiagFunc(validation.StringInSlice([]string{"on", "off"}, false))
		}), at("x", deletion)},
		{"a pattern", x(ifUnset, valid(validation.StringMatch(regexp.MustCompile(`^(vpc|net)-[0-9]{4}.?[#-%]$`), ""))), at("x", deletion)},
		{"a length", x(ifUnset, valid(validation.StringLenBetween(200, 300))), at("x", deletion)},
		{"any value, when none is known to be valid", x(ifUnset, riddle), at("x", deletion)},
		{"after a StateFunc", x(stateFunc(strings.ToUpper), when(func(o, n string) bool { return strings.HasPrefix(o, "ARN:") && n == "" })), at("x", deletion)},
		{"Optional and Computed", x(computed, when(sameOrUnparsed)), at("x", drops, unknown)},

		{"an index out of range", x(lastPart), at("x", panics)},
		{"a panic on an empty value", x(when(func(o, n string) bool { return o[0] == n[0] })), at("x", panics)},
		{"a panic on a JSON array", x(when(func(_, n string) bool {
			var v any
			return json.Unmarshal([]byte(n), &v) == nil && len(v.(map[string]any)) > 99
		})), at("x", panics)},
		{"a panic on an unknown", x(suppress(func(k, o, _ string, d data) bool {
			return !omitted(k, d) && d.GetRawConfig().GetAttr(k).AsString() == o && o != ""
		})), at("x", panics)},
		{"a panic on a respelling", x(suppress(func(_, o, n string, d data) bool {
			return o != n && strings.EqualFold(o, n) && d.Get("no_such_flag").(bool)
		})), at("x", panics)},
		{"a panic on refresh", x(onRefresh, suppress(func(k, o, n string, d data) bool {
			return d.GetRawConfig().GetAttr(k).IsKnown() && strings.EqualFold(o, n)
		})), at("x", panics)},

		{"an int's zero", fields{"x": integer(when(func(_, n string) bool { return n == "0" }))}, at("x", deletion, unknown)},
		{"an int in a range", fields{"x": integer(valid(validation.IntBetween(7000, 7100)), required, ifNew)}, at("x", drops)},
		{"an int that shrinks", fields{"x": integer(required, when(func(o, n string) bool {
			a, _ := strconv.Atoi(o)
			b, _ := strconv.Atoi(n)
			return b < a
		}))}, at("x", drops, unknown)},
		{"a float's tolerance takes an unknown for zero", fields{"x": float(valid(validation.FloatBetween(0, 0.1)), when(func(o, n string) bool {
			a, _ := strconv.ParseFloat(o, 64)
			b, _ := strconv.ParseFloat(n, 64)
			return math.Abs(a-b) < 1e-9
		}))}, at("x", unknown)},
		{"a bool's false", fields{"x": flag(when(func(o, n string) bool { return o == "true" && n == "false" }))}, at("x", deletion, unknown)},

		{"while a sibling is on", fields{"auto": flag(), "x": text(required, suppress(func(_, _, _ string, d data) bool { return d.Get("auto").(bool) }))}, at("x", drops, unknown)},
		{"while a sibling has one of its choices", fields{"tier": text(tiers), "x": text(suppress(func(_, _, _ string, d data) bool {
			return d.Get("tier") == "BRONZE" && d.Id() == ""
		}))}, at("x", drops)},
		{"beside a conflict", fields{"a": text(conflicts("x")), "x": text(conflicts("a"), suppress(func(k, _, _ string, d data) bool { return omitted(k, d) }))}, at("x", deletion)},
		{"one of a group", fields{
			"a": text(exactlyOne("a", "x")), "b": integer(), "c": text(required, valid(validation.IsCIDR)),
			"x": text(exactlyOne("a", "x"), needs("b"), ifUnset),
		}, at("x", deletion)},
	})
}

func TestAuditPassesSoundValues(t *testing.T) {
	t.Parallel()
	x := func(o ...option) fields { return fields{"x": text(o...)} }
	runAuditCases(t, []auditCase{
		{reason: "a computed value that no config may set", schema: x(computed, always)},
		{reason: "a deprecated argument that does nothing", schema: x(deprecated, always)},
		{reason: "an unknown that equals only text that is no duration", schema: x(required, when(func(o, n string) bool {
			a, _ := time.ParseDuration(o)
			b, _ := time.ParseDuration(n)
			return o != "" && a == b
		}))},
		{reason: "kept while omitted, and cleared by an empty text", schema: x(suppress(func(k, _, _ string, d data) bool {
			return d.GetRawConfig().GetAttr(k).IsNull()
		}))},
		{reason: "case", schema: x(foldCase)},
		{reason: "case, with a default", schema: x(foldCase, byDefault("gold"), tiers)},
		{reason: "case, Optional and Computed", schema: x(foldCase, computed)},
		{reason: "case, on refresh", schema: x(foldCase, onRefresh)},
		{reason: "case, write-only", schema: x(foldCase, writeOnly)},
		{reason: "space", schema: x(when(func(o, n string) bool { return strings.TrimSpace(o) == strings.TrimSpace(n) }))},
		{reason: "the SDK's JSON", schema: x(suppress(structure.SuppressJsonDiff), valid(validation.StringIsJSON))},
		{reason: "an empty document for none", schema: x(when(func(o, n string) bool { return o+n == "{}" }))},
		{reason: "addresses that parse", schema: x(when(func(o, n string) bool { return net.ParseIP(o) != nil && sameIP(o, n) }))},
		{reason: "a suffix of something", schema: x(when(func(o, n string) bool { return n != "" && strings.HasSuffix(o, "/"+n) }))},
		{reason: "the server's default", schema: x(tiers, when(func(o, n string) bool { return o == "GOLD" && n == "" }))},
		{reason: "the server's default, a word", schema: x(when(func(o, n string) bool { return o == "auto" && n == "" }))},
		{reason: "the only choice", schema: x(ifUnset, valid(validation.StringInSlice([]string{"v1", "V1"}, false)))},
		{reason: "a list of lists of blocks beside it", schema: fields{"grid": listOf(blocks(fields{"a": text()}), required), "x": text(foldCase)}},
		{reason: "an int's default", schema: fields{"x": integer(suppress(func(k, o, _ string, d data) bool { return o == "100" && omitted(k, d) }))}},
		{reason: "what Computed keeps anyway", schema: x(computed, ifUnset)},
		{reason: "what cannot be deleted", schema: x(required, ifUnset)},
		{reason: "what cannot be configured", schema: fields{"b": blocks(fields{"x": text(always)}, readOnly)}},
		{reason: "a fault that validation rules out", schema: x(required, valid(validation.IsIPAddress), when(func(o, n string) bool {
			return o == "" && strings.HasPrefix(n, "{")
		}))},
		{reason: "a panic that validation may rule out", schema: x(required, riddle, when(func(o, n string) bool {
			return o != "" && !strings.HasPrefix(n, "74D9") && strings.Split(o, "/")[2] == strings.Split(n, "/")[2]
		}))},
		{reason: "a StateFunc", schema: x(stateFunc(strings.ToLower), foldCase)},
		{reason: "a sibling that is read", schema: fields{"loose": flag(), "x": text(suppress(func(_, o, n string, d data) bool {
			return d.Get("loose").(bool) && strings.EqualFold(o, n)
		}))}},
	})
}
