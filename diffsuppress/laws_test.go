package diffsuppress_test

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

type helperCase struct {
	schema     *schema.Schema
	hcl, json  string
	ignoresAll bool // its name says that it hides deletions
}

// everyHelper builds an attribute under each suppressor, with a value that
// comes as close as one can to being suppressed.
func everyHelper() map[string]helperCase {
	alike := func(string) (string, error) { return "", nil }
	always := func(string) bool { return true }
	text := func(f schema.SchemaDiffSuppressFunc) *schema.Schema { return st.String(st.Suppress(f)) }
	list := func(f schema.SchemaDiffSuppressFunc) *schema.Schema { return st.Strings(st.Suppress(f)) }
	block := func(f func(*schema.Resource) schema.SchemaDiffSuppressFunc) *schema.Schema {
		s := blockWith(st.Fields{"on": st.Bool()}, f)
		s.ConfigMode = schema.SchemaConfigModeAttr
		return s
	}
	return map[string]helperCase{
		"TrimSpace":           {text(diffsuppress.TrimSpace), `" "`, `" "`, false},
		"FoldCase":            {text(diffsuppress.FoldCase), `"a"`, `"a"`, false},
		"JSON":                {text(diffsuppress.JSON), `"{}"`, `"{}"`, false},
		"By":                  {text(diffsuppress.By(alike)), `" "`, `" "`, false},
		"Matching":            {text(diffsuppress.Matching(func(_, _ string) bool { return true })), `"a"`, `"a"`, false},
		"ByJoined":            {list(diffsuppress.ByJoined(",", alike)), `[" "]`, `[" "]`, false},
		"Any":                 {text(diffsuppress.Any(diffsuppress.TrimSpace, diffsuppress.JSON)), `" "`, `" "`, false},
		"OmittedIs":           {st.Int(st.Suppress(diffsuppress.OmittedIs(0))), `1`, `1`, false},
		"IgnoreOrder":         {list(diffsuppress.IgnoreOrder), `["b", "a"]`, `["b","a"]`, false},
		"IgnoreOrderBy":       {list(diffsuppress.IgnoreOrderBy(alike)), `[" "]`, `[" "]`, false},
		"IgnoreExtra":         {list(diffsuppress.IgnoreExtra(serverOwned)), `["a"]`, `["a"]`, false},
		"IgnoreOrderAndExtra": {list(diffsuppress.IgnoreOrderAndExtra(alike, serverOwned)), `["a"]`, `["a"]`, false},
		"IgnoreKeyPrefixes":   {st.Map(st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys"))), `{ a = "", sys = "" }`, `{"a":"","sys":""}`, false},
		"IgnoreKeys":          {st.Map(st.Suppress(diffsuppress.IgnoreKeys("sys"))), `{ a = "", sys = "" }`, `{"a":"","sys":""}`, false},
		"IgnoreKeysFunc":      {st.Map(st.Suppress(diffsuppress.IgnoreKeysFunc(always))), `{ a = "x" }`, `{"a":"x"}`, true},
		"AtKey":               {st.Map(st.Suppress(diffsuppress.AtKey("a", diffsuppress.By(alike)))), `{ a = " " }`, `{"a":" "}`, false},
		"AtKey that ignores":  {st.Map(st.Suppress(diffsuppress.AtKey("a", diffsuppress.IgnoreAfterCreate))), `{ a = "x" }`, `{"a":"x"}`, true},
		"IgnoreAfterCreate":   {text(diffsuppress.IgnoreAfterCreate), `"a"`, `"a"`, true},
		"IgnoreUnrecorded":    {text(diffsuppress.IgnoreUnrecorded), `"a"`, `"a"`, false},
		"IgnoreWhile":         {text(diffsuppress.IgnoreWhile("other", "", "a", "b")), `"a"`, `"a"`, true},
		"IgnoreWhileSet":      {text(diffsuppress.IgnoreWhileSet("other")), `"a"`, `"a"`, false},
		"IgnoreUnless":        {text(diffsuppress.IgnoreUnless("other", "x")), `"a"`, `"a"`, true},
		"OmittedKeeps":        {text(diffsuppress.OmittedKeeps), `"a"`, `"a"`, true},
		"When":                {text(diffsuppress.When(rule.Always, diffsuppress.FoldCase)), `"a"`, `"a"`, false},
		"MatchingWith":        {text(diffsuppress.MatchingWith("other", func(_, _, _ string) bool { return true })), `"a"`, `"a"`, false},
		"OmittedBlockIsZero":  {block(diffsuppress.OmittedBlockIsZero), `[{ on = true }]`, `[{"on":true}]`, false},
		"IgnoreBlockOrder": {block(func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreBlockOrder(b, diffsuppress.Blocks{})
		}), `[{ on = true }]`, `[{"on":true}]`, false},
		"OmittedBlockIs": {block(func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.OmittedBlockIs(b, nil)
		}), `[{ on = true }]`, `[{"on":true}]`, false},
		"IgnoreDisabledBlock": {block(func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreDisabledBlock(b, "on")
		}), `[{ on = true }]`, `[{"on":true}]`, false},
	}
}

func TestLawsHoldForEveryHelper(t *testing.T) {
	t.Parallel()
	for name, helper := range everyHelper() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			set, stored := "v = "+helper.hcl, `"v":`+helper.json
			inBlock := func(other string) string { return `[{"other":"` + other + `",` + stored + `}]` }
			rows := []st.Row{
				{Reason: "reaches Create", Config: set, Want: plantest.Create(), After: "{" + stored + "}"},
				{
					Reason: "reaches a block that is added",
					State:  `{}`, Config: `list {; other = "a"; ` + set + `; }`,
					Want: plantest.Update("list"), After: `{"list":` + inBlock("a") + `}`,
				},
				{
					Reason: "goes with a block that is removed",
					State:  `{"list":` + inBlock("a") + `}`, Want: plantest.Update("list"), After: `{"list":[]}`,
				},
				{
					Reason: "makes no phantom in a set",
					State:  `{"set":` + inBlock("a") + `}`, Config: `set {; other = "b"; ` + set + `; }`,
					Want: plantest.Update("set"), After: `{"set":` + inBlock("b") + `}`,
				},
			}
			if !helper.ignoresAll {
				rows = append(rows,
					st.Row{Reason: "deletion shows", State: "{" + stored + "}", Want: plantest.Update("v"), PlanOnly: true},
					st.Row{Reason: "an unknown shows", State: "{" + stored + "}", Config: "v = unknown(" + helper.hcl + ")", Want: plantest.Update("v")},
				)
			}
			inner := st.Fields{"v": helper.schema, "other": st.String()}
			st.Run(t, resource(st.Fields{"v": helper.schema, "list": st.Blocks(inner), "set": st.Blocks(inner, st.AsSet)}), rows)
		})
	}
}

// Called from Update, a suppressor has raw values but none of the SDK's diff on
// its stack, just as if the SDK had renamed those functions.
func TestTheDiffIsKeptWhereTheDepthCannotBeTold(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{"v": st.String(), "list": st.Blocks(st.Fields{"v": st.String()})})
	suppressed := map[string]bool{}
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		for _, key := range []string{"v", "list.0.v"} {
			suppressed[key] = diffsuppress.IgnoreAfterCreate(key, "a", "b", d)
		}
		return nil
	}
	plantest.Run(t, plantest.Case{Engine: plantest.Builtin, Resource: r, Steps: []plantest.Step{{
		State: `{"v":"a","list":[{"v":"a"}]}`, Config: st.HCL(`v = "b"; list { v = "b" }`), Want: plantest.Update("v", "list"),
	}}})
	if diff := cmp.Diff(map[string]bool{"v": true, "list.0.v": false}, suppressed); diff != "" {
		t.Errorf("suppressed (-want +got):\n%s", diff)
	}
}

func TestSuppressorsDeclineOnASet(t *testing.T) {
	t.Parallel()
	st.Run(t, resource(st.Fields{
		"folded":  st.Strings(st.AsSet, st.Suppress(diffsuppress.FoldCase)),
		"trimmed": st.List(st.String(st.Suppress(diffsuppress.TrimSpace)), st.AsSet),
		"ignored": st.Strings(st.AsSet, st.Suppress(diffsuppress.IgnoreAfterCreate)),
	}), []st.Row{
		{
			Reason: "on the set",
			State:  `{"folded":["a"]}`, Config: `folded = ["A"]`, Want: plantest.Update("folded"), After: `{"folded":["A"]}`,
		},
		{
			Reason: "on its elements",
			State:  `{"trimmed":["a"," "]}`,
			Config: `trimmed = ["a"]`,
			Want:   plantest.Update("trimmed"),
			After:  `{"trimmed":["a"]}`,
		},
		{
			Reason: "on the whole of it",
			State:  `{"ignored":["a"]}`, Config: `ignored = ["b"]`, Want: plantest.Update("ignored"), After: `{"ignored":["b"]}`,
		},
	})
}

func TestRealCLIsAgree(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{
		"note":     st.String(st.Suppress(diffsuppress.TrimSpace), st.ForceNew),
		"password": st.String(st.Suppress(diffsuppress.IgnoreAfterCreate), st.ForceNew),
		"labels":   st.Map(st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys/"))),
		"grant":    st.Blocks(st.Fields{"group": st.String(), "roles": st.Strings(anyOrder)}, anyOrder),
		"env": blockWith(st.Fields{"vars": st.Map()}, func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.OmittedBlockIs(b, nil)
		}),
	})
	for _, engine := range plantest.CLIs(t) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			st.RunOn(t, engine, r, []st.Row{
				{
					Reason: "respelled and reordered",
					State:  `{"note":"a","grant":[{"group":"a","roles":["r","w"]},{"group":"b"}]}`,
					Config: `note = "a\n"; env {}; grant { group = "b" }; grant {; group = "a"; roles = ["w", "r"]; }`,
					Want:   plantest.NoChange(),
				},
				{
					Reason: "unknowns",
					State:  `{"password":"a","labels":{"team":"a","sys/owner":"x"}}`,
					Config: `password = unknown("b"); env { vars = { HOST = unknown("h") } }`,
					Want:   plantest.Update("labels", "env"),
					After:  `{"password":"a","labels":{"sys/owner":"x"},"env":[{"vars":{"HOST":"h"}}]}`,
				},
			})
		})
	}
}

// A data source is diffed with no state and no raw values.
func TestNothingIsSuppressedInADataSource(t *testing.T) {
	t.Parallel()
	d := schema.TestResourceDataRaw(t, st.Fields{"v": st.String(st.Suppress(diffsuppress.TrimSpace))}, map[string]any{"v": " "})
	if got := d.Get("v"); got != " " {
		t.Errorf("Read would get %q", got)
	}
}

func TestASuppressorFindsItsListManyBlocksDeep(t *testing.T) {
	t.Parallel()
	attribute, state, config := st.Strings(anyOrder), `{"v":["a","b"]}`, `v = ["b", "a"]`
	for range 12 {
		attribute, state, config = st.Blocks(st.Fields{"v": attribute}), `{"v":[`+state+`]}`, `v {; `+config+`; }`
	}
	st.Run(t, resource(st.Fields{"v": attribute}), []st.Row{{Reason: "reordered", State: state, Config: config, Want: plantest.NoChange()}})
}

func TestNearMisses(t *testing.T) {
	t.Parallel()
	prefix := func(config, remote string) bool { return strings.HasPrefix(remote, config) }
	st.Run(t, resource(st.Fields{
		"size": st.Int(st.Default(7), st.Suppress(diffsuppress.OmittedIs(40))),
		"env": blockWith(st.Fields{"note": st.String()}, func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.OmittedBlockIs(b, nil)
		}),
		"pool": blockWith(st.Fields{"version": st.String()}, func(b *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreBlockOrder(b, diffsuppress.Blocks{Matches: map[string]equiv.Match{"version": prefix}})
		}),
		"group": st.Blocks(st.Fields{"name": st.String(), "auto": st.Bool(), "nodes": st.Int(st.Suppress(diffsuppress.IgnoreWhile("auto", true)))}),
	}), []st.Row{
		{Reason: "a schema default is not the server's", State: `{"size":40}`, Want: plantest.Update("size")},
		{
			Reason: "an unknown string in a block that looks empty",
			State:  `{"size":7}`, Config: `env { note = unknown("n") }`, Want: plantest.Update("env"),
		},
		{
			Reason: "deleting a field whose match takes anything for empty",
			State:  `{"size":7,"pool":[{"version":"1"}]}`, Config: `pool {}`, Want: plantest.Update("pool"),
		},
		{
			Reason: "an ignored value stays with its block",
			State:  `{"size":7,"group":[{"name":"a","auto":true,"nodes":9},{"name":"b","auto":true,"nodes":2}]}`,
			Config: `group {; name = "b"; auto = true; nodes = 2; }`,
			Want:   plantest.Update("group"),
			After:  `{"group":[{"name":"b","auto":true,"nodes":2}]}`,
		},
	})
}
