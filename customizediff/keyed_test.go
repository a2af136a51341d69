package customizediff_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var keyedByName = customizediff.PairBy("v", "name", nil)

func TestUpdate_BlockReceivesItsOwnComputedValue(t *testing.T) {
	t.Parallel()
	newBlocks := func(uid *schema.Schema, options ...st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"name": st.String(st.Required), "size": st.Int(), "uid": uid}, options...)
	}
	const (
		state      = `{"v":[{"name":"a","size":0,"uid":"A"},{"name":"b","size":0,"uid":"B"}]}`
		a, b, c    = `v { name = "a" }; `, `v { name = "b" }; `, `v { name = "c" }; `
		inputA     = `{"name":"a","size":0,"uid":"A"}`
		inputB     = `{"name":"b","size":0,"uid":"B"}`
		inputC     = `{"name":"c","size":0,"uid":""}`
		editedB    = `v {; name = "b"; size = 2; }; `
		inputEdits = `{"name":"b","size":2,"uid":"B"}`
	)
	keyed, computed := rules(keyedByName), st.String(st.ComputedOnly)
	for _, test := range []struct {
		name          string
		v             *schema.Schema
		rules         []customizediff.Rule
		config, input string
	}{
		{"keyed, inserted first", newBlocks(computed), keyed, c + a + b, inputC + "," + inputA + "," + inputB},
		{"keyed, first removed", newBlocks(computed), keyed, b, inputB},
		{"keyed, swapped", newBlocks(computed), keyed, b + a, inputB + "," + inputA},
		{"keyed, moved and edited", newBlocks(computed), keyed, editedB + a, inputEdits + "," + inputA},
		{"keyed, renamed", newBlocks(computed), keyed, c + b, inputC + "," + inputB},
		{"keyed, unknown name", newBlocks(computed), keyed, `v { name = unknown("c") }; ` + a, inputC + "," + inputA},
		{"keyed, Optional and Computed", newBlocks(st.String(st.Computed)), keyed, c + a + b, inputC + "," + inputA + "," + inputB},
		{
			"keyed, configured beside omitted", newBlocks(st.String(st.Computed)), keyed,
			`v {; name = "b"; uid = "X"; }; ` + a, `{"name":"b","size":0,"uid":"X"},` + inputA,
		},
		{"keyed by Blocks.Key", newBlocks(computed, blockOrder(diffsuppress.Blocks{Key: "name"})), nil, editedB + c, inputEdits + "," + inputC},
		{"keyed set, edited", newBlocks(computed, st.AsSet), keyed, editedB + a, inputA + `,{"name":"b","size":2,"uid":""}`},
		{"keyed set, renamed", newBlocks(computed, st.AsSet), keyed, c + a, inputA + "," + inputC},
		{"unordered, inserted first", newBlocks(computed, unordered), nil, c + a + b, inputC + "," + inputA + "," + inputB},
		{"unordered, first removed", newBlocks(computed, unordered), nil, b, inputB},
		{"unordered, reorder suppressed", newBlocks(computed, unordered), nil, `other = "x"; ` + b + a, inputA + "," + inputB},
		{"conditionally unordered", newBlocks(computed, st.Suppress(diffsuppress.When(flagOn, diffsuppress.IgnoreOrder))), nil, `flag = true; ` + b, inputB},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			api := new(recorder)
			step := withState(state, st.Step(test.config, plantest.Update(), `{"v":[`+test.input+`]}`))
			st.Play(t, api.attach(test.v, test.rules...), api.expectInput(step, "["+test.input+"]"))
		})
	}
}

func TestUpdate_NestedBlockReceivesItsOwnComputedValue(t *testing.T) {
	t.Parallel()
	v := st.Blocks(st.Fields{"name": st.String(), "nic": st.Blocks(st.Fields{"name": st.String(), "mac": st.String(st.ComputedOnly)})})
	const state = `{"v":[{"name":"a","nic":[{"name":"x","mac":"AX"}]},{"name":"b","nic":[{"name":"x","mac":"BX"},{"name":"y","mac":"BY"}]}]}`
	api := new(recorder)
	st.Play(t, api.attach(v, keyedByName, customizediff.PairBy("v.*.nic", "name", nil)), api.expectInput(
		withState(state, st.Step(`v {; name = "b"; nic { name = "y" }; nic { name = "z" }; }`, plantest.Update(), "")),
		`[{"name":"b","nic":[{"mac":"BY","name":"y"},{"mac":"","name":"z"}]}]`,
	))
}

func TestStaticForceNew_FollowsKey(t *testing.T) {
	t.Parallel()
	const (
		state = `{"v":[{"name":"a","kind":"k","size":1},{"name":"b","kind":"l","size":1}]}`
		a, b  = `v {; name = "a"; kind = "k"; size = 1; }; `, `v {; name = "b"; kind = "l"; size = 1; }; `
	)
	rows := []st.Row{
		{Reason: "another field is edited", State: state, Config: a + `v {; name = "b"; kind = "l"; size = 2; }`, Want: plantest.Update("v")},
		{Reason: "moved and edited", State: state, Config: `v {; name = "b"; kind = "l"; size = 2; }; ` + a, Want: plantest.Update("v")},
		{Reason: "another field becomes unknown", State: state, Config: a + `v {; name = "b"; kind = "l"; size = unknown(2); }`, Want: plantest.Update("v")},
		{Reason: "the field is edited", State: state, Config: a + `v {; name = "b"; kind = "m"; size = 1; }`, Want: plantest.Replace()},
		{Reason: "the field is deleted", State: state, Config: a + `v {; name = "b"; size = 1; }`, Want: plantest.Replace()},
		{Reason: "the field becomes unknown", State: state, Config: a + `v {; name = "b"; kind = unknown("m"); size = 1; }`, Want: plantest.Replace()},
		{Reason: "two blocks swap the field", State: state, Config: `v {; name = "b"; kind = "k"; size = 1; }; v {; name = "a"; kind = "l"; size = 1; }`, Want: plantest.Replace()},
		{Reason: "a block without the field is inserted", State: state, Config: `v { name = "c" }; ` + a + b, Want: plantest.Update("v")},
		{Reason: "a block with the field is added", State: state, Config: a + b + `v {; name = "c"; kind = "k"; }`, Want: plantest.Replace()},
		{Reason: "a block with the field is removed", State: state, Config: b, Want: plantest.Replace()},
	}
	newFields := func(options ...st.Option) st.Fields {
		return st.Fields{"name": st.String(st.Required), "kind": st.String(append(options, st.ForceNew)...), "size": st.Int()}
	}
	for name, v := range map[string]*schema.Schema{
		"list": st.Blocks(newFields()), "set": st.Blocks(newFields(), st.AsSet),
		"list with a form": st.Blocks(newFields(folded)), "set with a form": st.Blocks(newFields(folded), st.AsSet),
	} {
		t.Run(name, func(t *testing.T) { st.Run(t, attach(st.Fields{"v": v}, keyedByName), rows) })
	}
}

func TestUpdate_NestedSetReceivesItsOwnComputedValues(t *testing.T) {
	t.Parallel()
	ports := st.Blocks(st.Fields{"number": st.Int(st.Required), "uid": st.String(st.ComputedOnly)}, st.AsSet)
	const (
		state  = `{"v":[{"name":"a","port":[{"number":1,"uid":"a1"}]},{"name":"b","port":[{"number":1,"uid":"b1"}]}]}`
		config = `v {; name = "new"; port { number = 1 }; }; v {; name = "a"; port { number = 1 }; port { number = 2 }; }`
		input  = `[{"name":"new","port":[{"number":1,"uid":""}]},{"name":"a","port":[{"number":1,"uid":"a1"},{"number":2,"uid":""}]}]`
	)
	api := new(recorder)
	st.Play(t, api.attach(st.Blocks(st.Fields{"name": st.String(), "port": ports}), keyedByName),
		api.expectInput(withState(state, st.Step(config, plantest.Update("v"), "")), input),
		api.expectInput(withState(state, st.Step(`v {; name = "a"; port { number = 3 }; }`, plantest.Update("v"), "")), `[{"name":"a","port":[{"number":3,"uid":""}]}]`))

	ports = st.Blocks(st.Fields{"note": st.String(createOnly), "number": st.Int(st.Required), "uid": st.String(st.ComputedOnly)}, st.AsSet)
	ignoredEdit := st.Step(`v {; name = "a"; size = 2; port {; number = 1; note = "edited"; }; }`, plantest.Update("v"), "")
	st.Play(t, api.attach(st.Blocks(st.Fields{"name": st.String(), "size": st.Int(), "port": ports}), keyedByName),
		api.expectInput(withState(`{"v":[{"name":"a","size":1,"port":[{"number":1,"note":"first","uid":"a1"}]}]}`, ignoredEdit),
			`[{"name":"a","port":[{"note":"first","number":1,"uid":"a1"}],"size":2}]`))
}
