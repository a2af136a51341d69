package customizediff_test

import (
	"slices"
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestAppendingIsInPlaceAndRenamingReplaces(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"column": st.Blocks(st.Fields{"name": st.String(), "note": st.String(), "etag": st.String(st.ComputedOnly)})}
	rows := []st.Row{
		{
			Reason: "renamed",
			State:  `{"column":[{"name":"a","etag":"1"}]}`,
			Config: `column { name = "b" }`,
			Want:   plantest.Replace("column.0.name"),
		},
		{
			Reason: "appended",
			State:  `{"column":[{"name":"a","etag":"1"}]}`,
			Config: `column { name = "a" }; column { name = "b" }`,
			Want:   plantest.Update("column.1"),
		},
		{
			Reason: "appended with an unknown name",
			State:  `{"column":[{"name":"a","etag":"1"}]}`,
			Config: `column { name = "a" }; column { name = unknown("b") }`,
			Want:   plantest.Update("column.1"),
		},
	}
	edited := st.Row{Reason: "another field", State: rows[0].State, Config: `column {; name = "a"; note = "n"; }`, Want: plantest.Update("column.0.note")}
	inserted := st.Row{Reason: "inserted", State: rows[0].State, Config: `column { name = "b" }; column { name = "a" }`, Want: plantest.Update("column")}
	for name, test := range map[string]struct {
		rule customizediff.Rule
		also []st.Row
	}{
		"ChangedOnceSet":        {customizediff.ForceNewOn(customizediff.ChangedOnceSet, "column.*.name"), []st.Row{edited}},
		"NotAppended":           {customizediff.ForceNewOn(customizediff.NotAppended, "column"), nil},
		"NotAppended by key":    {st.AllOf(customizediff.PairBy("column", "name", nil), customizediff.ForceNewOn(customizediff.NotAppended, "column")), []st.Row{edited}},
		"ElementRemoved":        {customizediff.ForceNewOn(customizediff.ElementRemoved, "column"), []st.Row{inserted}},
		"ElementRemoved by key": {st.AllOf(customizediff.PairBy("column", "name", nil), customizediff.ForceNewOn(customizediff.ElementRemoved, "column")), []st.Row{edited, inserted}},
	} {
		t.Run(name, func(t *testing.T) { runBoth(t, fields, rules(test.rule), slices.Concat(rows, test.also)) })
	}
}

func TestANestedSchemaFuncLeaksNoFlag(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"boot": st.Blocks(st.Fields{"image": st.String()}, st.Lazy)}
	rule := customizediff.ForceNewIf(flagOn, "boot.0.image")
	const state = `{"boot":[{"image":"a"}]}`
	plantest.Run(t, plantest.Case{Resource: attach(fields, rule), Steps: []plantest.Step{
		{State: state, Config: st.HCL(`flag = true; boot { image = "b" }`), Want: plantest.Replace()},
		{State: state, Config: `boot { image = "b" }`, Want: plantest.Update("boot.0.image")},
	}})
	st.Run(t, build(fields, rule), []st.Row{
		{
			Reason: "Build cannot force it",
			State:  `{"boot":[{"image":"a"}]}`,
			Config: `flag = true; boot { image = "b" }`,
			Want:   plantest.Error("cannot plan here"),
		},
	})
}
