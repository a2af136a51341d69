package customizediff_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func TestTransitions(t *testing.T) {
	t.Parallel()
	type move struct {
		state, config string // JSON and HCL; a config of "" deletes the argument
		made          bool
	}
	folded := func(s *schema.Schema) { s.Set = setutil.Hash(equiv.FoldCase) }
	tests := map[string]struct {
		schema     *schema.Schema
		transition customizediff.Transition
		moves      []move
	}{
		"Cleared string": {st.String(), customizediff.Cleared, []move{
			{`"a"`, ``, true}, {`"a"`, `""`, true}, {`"a"`, `"b"`, false}, {`null`, `"a"`, false}, {`"a"`, `unknown("b")`, false},
		}},
		"Cleared int":                       {st.Int(), customizediff.Cleared, []move{{`5`, ``, true}, {`5`, `0`, false}}},
		"Cleared with a default":            {st.String(st.Default("d")), customizediff.Cleared, []move{{`"a"`, ``, false}}},
		"Cleared with a DefaultFunc":        {st.String(st.DefaultFunc("d")), customizediff.Cleared, []move{{`"a"`, ``, false}}},
		"Cleared with an empty DefaultFunc": {st.String(st.DefaultFunc("")), customizediff.Cleared, []move{{`"a"`, ``, true}}},
		"Cleared list":                      {st.Strings(), customizediff.Cleared, []move{{`["a"]`, `[]`, true}, {`["a","b"]`, `["a"]`, false}}},
		"Cleared map":                       {st.Map(), customizediff.Cleared, []move{{`{"a":"x"}`, `{ a = null }`, true}, {`{"a":"x"}`, `{ a = unknown("y") }`, false}}},
		"ToOrFromEmpty":                     {st.String(), customizediff.ToOrFromEmpty, []move{{`"a"`, ``, true}, {`null`, `"a"`, true}, {`"a"`, `"b"`, false}}},
		"ChangedOnceSet": {st.String(), customizediff.ChangedOnceSet, []move{
			{`""`, `"a"`, false}, {`"a"`, `"b"`, true}, {`"a"`, ``, true}, {`"a"`, `unknown("a")`, true}, {`null`, `unknown("a")`, false},
		}},
		"TurnedOn":  {st.Bool(), customizediff.TurnedOn, []move{{`null`, `true`, true}, {`true`, `false`, false}}},
		"TurnedOff": {st.Bool(), customizediff.TurnedOff, []move{{`true`, ``, true}, {`false`, `true`, false}}},
		"From":      {st.String(), customizediff.From("a", "b"), []move{{`"b"`, `"c"`, true}, {`"c"`, `"a"`, false}, {`"a"`, `unknown("c")`, true}}},
		"To":        {st.Int(), customizediff.To(1, 2), []move{{`3`, `2`, true}, {`2`, `3`, false}, {`3`, `unknown(4)`, false}}},
		"FromTo":    {st.String(), customizediff.FromTo("a", "b", "c"), []move{{`"a"`, `"c"`, true}, {`"a"`, `"d"`, false}, {`"d"`, `"b"`, false}}},
		"Outside": {st.String(), customizediff.Outside(map[string][]string{"": {"a"}, "a": {"b"}}), []move{
			{`null`, `"a"`, false}, {`"a"`, `"b"`, false}, {`"b"`, `"a"`, true}, {`"a"`, `"c"`, true},
		}},
		"Decreased int": {st.Int(), customizediff.Decreased, []move{
			{`10`, `9`, true}, {`9`, `10`, false}, {`10`, `0`, true}, {`10`, ``, false}, {`null`, `-1`, false}, {`10`, `unknown(11)`, false},
		}},
		"Decreased float":        {st.Float(), customizediff.Decreased, []move{{`0.2`, `0.1`, true}, {`0.1`, `0.2`, false}}},
		"Decreased to a default": {st.Int(st.Default(5)), customizediff.Decreased, []move{{`10`, ``, true}}},
		"QuantityDecreased": {st.String(), customizediff.QuantityDecreased, []move{
			{`"1Gi"`, `"1000Mi"`, true}, {`"1Gi"`, `"1024Mi"`, false}, {`"1Gi"`, `"1Mi\n"`, true}, {`"1Gi"`, `"small"`, false}, {`"big"`, `"1"`, false},
		}},
		"VersionDecreased": {st.String(), customizediff.VersionDecreased, []move{
			{`"6.9"`, `"6.10"`, false}, {`"6.9"`, `"6.2"`, true}, {`"6.9"`, `"v6.9-rc.1"`, true}, {`"6.9"`, `"latest"`, false}, {`null`, `"1"`, false}, {`"6.9"`, ``, false},
		}},
		"CIDRShrunk": {st.String(), customizediff.CIDRShrunk, []move{
			{`"10.0.0.0/16"`, `"10.0.0.0/24"`, true}, {`"10.0.0.0/16"`, `"10.0.0.0/8"`, false}, {`"10.0.0.0/16"`, `"10.0.0.1"`, true}, {`"10.0.0.0/16"`, `"x/24"`, false},
		}},
		"RankDecreased": {st.String(), customizediff.RankDecreased("basic", "pro"), []move{
			{`"pro"`, `"basic"`, true}, {`"basic"`, `"pro"`, false}, {`"pro"`, `"new"`, false},
		}},
		"ElementRemoved list": {st.Strings(), customizediff.ElementRemoved, []move{
			{`["a","b"]`, `["c", "b", "a"]`, false}, {`["a","a"]`, `["a"]`, true}, {`["a"]`, ``, true}, {`["a"]`, `unknown(["a", "b"])`, false},
			{`["a","b"]`, `["x", "a", unknown("b")]`, false}, {`["a","b","c"]`, `["a", unknown("b")]`, true},
		}},
		"ElementRemoved set": {st.Strings(st.AsSet, folded), customizediff.ElementRemoved, []move{{`["a"]`, `["A", "b"]`, false}, {`["a"]`, `["b"]`, true}}},
		"ElementRemoved map": {st.Map(), customizediff.ElementRemoved, []move{
			{`{"a":"x"}`, `{ a = "y", b = "y" }`, false}, {`{"a":"x"}`, `{ b = "x" }`, true}, {`{"a":"x"}`, `{ a = unknown("y") }`, false},
		}},
		"ElementRemovedBy": {st.Strings(), customizediff.ElementRemovedBy(equiv.IP), []move{
			{`["::1"]`, `["::2", "0::1"]`, false}, {`["::1","x"]`, `["::1", "y"]`, true},
		}},
		"NotAppended": {st.Strings(), customizediff.NotAppended, []move{
			{`["a"]`, `["a", "b"]`, false}, {`["a"]`, `["b", "a"]`, true}, {`["a","b"]`, `["a"]`, true}, {`["a"]`, `["a", unknown("b")]`, false},
		}},
		"Custom string": {st.String(), customizediff.Custom(func(a, b string) bool { return len(b) < len(a) }), []move{
			{`"abc"`, `"ab"`, true}, {`"abc"`, ``, true}, {`"ab"`, `"abc"`, false}, {`"ab"`, `unknown("abc")`, false},
		}},
		"Custom int": {st.Int(), customizediff.Custom(func(a, b int) bool { return b > 2*a }), []move{{`2`, `5`, true}, {`2`, `4`, false}}},
		"Custom list": {st.Strings(), customizediff.Custom(func(a, b []string) bool { return a[0] != b[0] }), []move{
			{`["a"]`, `["b"]`, true}, {`["a"]`, `["a", unknown("b")]`, false},
		}},
		"Custom map": {st.Map(), customizediff.Custom(func(a, b map[string]string) bool { return a["k"] != b["k"] }), []move{
			{`{"k":"a"}`, ``, true}, {`{"k":"a"}`, `{ k = "a", l = "b" }`, false},
		}},
		"While a condition is false": {st.Int(), customizediff.Decreased.While(flagOn), []move{{`10`, `9`, false}}},
		"While a condition holds":    {st.Int(), customizediff.Decreased.While(customizediff.Not(flagOn)), []move{{`10`, `9`, true}}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var rows []st.Row
			for _, m := range test.moves {
				row := st.Row{Reason: m.state + " to " + m.config, State: `{"v":` + m.state + `}`, Want: plantest.Update("v")}
				if m.config != "" {
					row.Config = "v = " + m.config
				}
				if m.made {
					row.Want = plantest.Replace("v")
				}
				rows = append(rows, row, st.Row{Reason: "create " + m.config, Config: row.Config, Want: plantest.Create()})
			}
			runBoth(t, st.Fields{"v": test.schema}, rules(customizediff.ForceNewOn(test.transition, "v")), rows)
		})
	}
}
