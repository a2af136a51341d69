package diffsuppress_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func mapWithKeyHelpers(options ...st.Option) *schema.Schema {
	return st.Map(append(options, st.Suppress(diffsuppress.Any(
		diffsuppress.AtKey("app.io/host", diffsuppress.FoldCase),
		diffsuppress.AtKey("note", diffsuppress.TrimSpace),
		diffsuppress.AtKey("type", diffsuppress.OmittedIs("http")),
		diffsuppress.AtKey("seed", diffsuppress.IgnoreAfterCreate),
		diffsuppress.AtKey("secret", diffsuppress.IgnoreUnrecorded),
		diffsuppress.AtKey("size", diffsuppress.IgnoreWhile("other", "auto")),
	)))...)
}

func TestAtKey(t *testing.T) {
	t.Parallel()
	same, updated := plantest.NoChange(), plantest.Update("m")
	rows := []st.Row{
		{Reason: "respelled", State: `{"m":{"app.io/host":"a"}}`, Config: `m = { "app.io/host" = "A" }`, Want: same},
		{Reason: "another key has no form", State: `{"m":{"a":"a"}}`, Config: `m = { a = "A" }`, Want: updated},
		{Reason: "a blank value is added", State: `{"m":{"a":"1"}}`, Config: `m = { a = "1", note = " " }`, Want: updated},
		{Reason: "a blank value is removed", State: `{"m":{"a":"1","note":" "}}`, Config: `m = { a = "1" }`, Want: updated},
		{Reason: "an unknown", State: `{"m":{"note":"a"}}`, Config: `m = { note = unknown("b") }`, Want: updated, After: `{"m":{"note":"b"}}`},
		{Reason: "the default is omitted", State: `{"m":{"type":"http"}}`, Want: same},
		{Reason: "the default is written", State: `{}`, Config: `m = { type = "http" }`, Want: same},
		{Reason: "another value is omitted", State: `{"m":{"type":"smtp"}}`, Want: updated},
		{Reason: "never recorded", State: `{"m":{"a":"1"}}`, Config: `m = { a = "1", secret = "s" }`, Want: same, Attached: &st.Row{Want: plantest.Update(`m["secret"]`)}},
		{Reason: "recorded", State: `{"m":{"secret":"r"}}`, Config: `m = { secret = "s" }`, Want: updated, After: `{"m":{"secret":"s"}}`},
		{Reason: "an ignored unknown", State: `{"m":{"seed":"1"}}`, Config: `m = { seed = unknown("2") }`, Want: same},
		{Reason: "its condition holds", State: `{"m":{"size":"9"},"other":"auto"}`, Config: `other = "auto"`, Want: same},
		{Reason: "its condition fails", State: `{"m":{"size":"9"}}`, Config: `m = { size = "3" }`, Want: updated},
		{
			Reason: "on create",
			Config: `m = { seed = "1", secret = "s", type = "http" }`,
			Want:   plantest.Create(), After: `{"m":{"seed":"1","secret":"s","type":"http"}}`,
		},
		{
			Reason: "beside a real change",
			State:  `{"m":{"a":"1","seed":"1","type":"http"}}`,
			Config: `m = { a = "2", seed = "2", secret = "s" }`,
			Want:   plantest.Update(`m["a"]`), After: `{"m":{"a":"2","seed":"1","type":"http"}}`,
			Attached: &st.Row{Want: plantest.Update(`m["a"]`, `m["secret"]`), After: `{"m":{"a":"2","secret":"s","seed":"1","type":"http"}}`},
		},
		{
			Reason: "the map is emptied around a key that stays",
			State:  `{"m":{"a":"1","seed":"1"}}`, Want: updated, After: `{"m":{"seed":"1"}}`,
		},
		{
			Reason: "under ForceNew beside a real change",
			State:  `{"fixed":{"seed":"1","type":"http"}}`, Config: `fixed = { seed = "2" }; other = "x"`, Want: plantest.Update("other"),
		},
		{
			Reason: "an ignored value does not move to another block",
			State:  `{"list":[{"other":"a","m":{"seed":"1"}},{"other":"b","m":{"seed":"2"}}]}`,
			Config: `list {; other = "b"; m = { seed = "2" }; }`,
			Want:   plantest.Update("list"), After: `{"list":[{"other":"b","m":{"seed":"2"}}]}`,
		},
	}
	build := func() *schema.Resource {
		return resource(st.Fields{
			"m": mapWithKeyHelpers(), "fixed": mapWithKeyHelpers(st.ForceNew),
			"list": st.Blocks(st.Fields{"other": st.String(), "m": mapWithKeyHelpers()}),
		})
	}
	t.Run("bare", func(t *testing.T) { st.Run(t, build(), rows) })
	t.Run("attached", func(t *testing.T) { st.Run(t, customizediff.Attach(build()), st.ForAttach(rows)) })
}

func TestAtKeyInsideOtherHelpers(t *testing.T) {
	t.Parallel()
	block := st.Fields{"other": st.String(), "m": mapWithKeyHelpers(st.ForceNew), "free": st.String()}
	stored := `[{"other":"a","m":{"type":"http","app.io/host":"h"}},{"other":"b"}]`
	st.Run(t, customizediff.Attach(resource(st.Fields{
		"set":  st.Blocks(block, st.AsSet),
		"list": st.Blocks(block, st.Suppress(diffsuppress.IgnoreOrder)),
	})), []st.Row{
		{
			Reason: "in a set",
			State:  `{"set":` + stored + `}`, Config: `set { other = "b" }; set {; other = "a"; m = { "app.io/host" = "H" }; }`,
			Want: plantest.NoChange(),
		},
		{
			Reason: "a real change in a set",
			State:  `{"set":` + stored + `}`, Config: `set { other = "b" }; set {; other = "a"; m = { "app.io/host" = "g" }; }`,
			Want: plantest.Replace(),
		},
		{
			Reason: "respelled under ForceNew in a set that changes",
			State:  `{"set":[{"other":"a","m":{"app.io/host":"h"}}]}`, Config: `set { other = "b" }; set {; other = "a"; m = { "app.io/host" = "H" }; }`,
			Want: plantest.Update("set"),
		},
		{
			Reason: "in a list with no order",
			State:  `{"list":` + stored + `}`, Config: `list { other = "b" }; list {; other = "a"; m = { "app.io/host" = "H" }; }`,
			Want: plantest.NoChange(),
		},
	})
}

func TestAHashFormAtKeyReplacesNothing(t *testing.T) {
	t.Parallel()
	set := st.Blocks(st.Fields{"name": st.String(), "m": st.Map(st.ForceNew)}, st.AsSet)
	set.Set = setutil.HashBlock(set.Elem.(*schema.Resource), map[string]equiv.Form{`m["team"]`: equiv.FoldCase})
	const stored = `{"set":[{"name":"a","m":{"team":"web"}}]}`
	st.Run(t, customizediff.Attach(resource(st.Fields{"set": set})), []st.Row{
		{Reason: "respelled", State: stored, Config: `set { name = "b" }; set {; name = "a"; m = { team = "Web" }; }`, Want: plantest.Update("set")},
		{Reason: "changed", State: stored, Config: `set { name = "b" }; set {; name = "a"; m = { team = "db" }; }`, Want: plantest.Replace()},
	})
}

func TestRulesAgreeWithAtKey(t *testing.T) {
	t.Parallel()
	st.Run(t, customizediff.Attach(resource(st.Fields{"m": mapWithKeyHelpers(), "n": mapWithKeyHelpers(), "port": st.Int()}),
		customizediff.ForceNewIf(customizediff.Always, `m["seed"]`, `m["type"]`, `m["secret"]`, `m["size"]`),
		customizediff.ForceNewOn(customizediff.ElementRemoved, "n"),
		customizediff.ForceNewOn(customizediff.CountChanged, "n"),
		customizediff.ForbiddenIf(customizediff.Equals(`m["type"]`, "http"), "it is fixed", "port"),
	), []st.Row{
		{Reason: "suppressed keys", State: `{"m":{"seed":"1","type":"http"}}`, Config: `m = { a = "1", secret = "s" }`, Want: plantest.Update(`m["a"]`, `m["secret"]`)},
		{Reason: "suppressed keys in a new map", State: `{}`, Config: `m = { a = "1", secret = "s" }`, Want: plantest.Update("m")},
		{Reason: "a real change", State: `{"m":{"type":"http"}}`, Config: `m = { type = "smtp" }`, Want: plantest.Replace()},
		{Reason: "no guess", State: `{"m":{"size":"1"}}`, Config: `other = unknown("auto")`, Want: plantest.Update(), PlanOnly: true},
		{Reason: "a key that stays is not removed", State: `{"n":{"a":"1","type":"http"}}`, Config: `n = { a = "2" }`, Want: plantest.Update("n")},
		{Reason: "an ignored key is not added", State: `{"n":{"a":"1"}}`, Config: `n = { a = "2", seed = "1" }`, Want: plantest.Update("n")},
		{Reason: "a key that goes", State: `{"n":{"type":"smtp"}}`, Config: `n = { a = "1" }`, Want: plantest.Replace()},
		{Reason: "a condition reads the default", Config: `port = 1`, Want: plantest.Error("it is fixed")},
	})
}

func TestAtKeyMistakes(t *testing.T) {
	t.Parallel()
	own := func(_, _, _ string, _ *schema.ResourceData) bool { return true }
	attach := func(s *schema.Schema) { customizediff.Attach(resource(st.Fields{"v": s})) }
	for want, build := range map[string]func(){
		"is nil":                func() { diffsuppress.AtKey("a", nil) },
		"not from this library": func() { diffsuppress.AtKey("a", own) },
		"needs a map":           func() { attach(st.String(st.Suppress(diffsuppress.AtKey("a", diffsuppress.JSON)))) },
		"needs a list":          func() { attach(st.Map(st.Suppress(diffsuppress.AtKey("a", diffsuppress.IgnoreOrder)))) },
	} {
		if got := st.PanicText(build); !strings.Contains(got, want) {
			t.Errorf("got the panic %q, want one with %q", got, want)
		}
	}
}
