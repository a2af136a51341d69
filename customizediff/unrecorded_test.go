package customizediff_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var unrecorded = st.Suppress(diffsuppress.IgnoreUnrecorded)

func suppressNothing(_, _, _ string, _ *schema.ResourceData) bool { return false }

func TestIgnoreUnrecorded_InSet(t *testing.T) {
	t.Parallel()
	st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"name": st.String(st.ForceNew), "secret": st.String(unrecorded)}, st.AsSet)}), []st.Row{
		{Reason: "recorded beside ForceNew", State: `{"v":[{"name":"a"}]}`, Config: `v {; name = "a"; secret = "s"; }`, Want: plantest.Update("v")},
		{Reason: "ForceNew still replaces", State: `{"v":[{"name":"a"}]}`, Config: `v {; name = "b"; secret = "s"; }`, Want: plantest.Replace()},
	})
	unrecordable := st.Blocks(st.Fields{"name": st.String(st.Suppress(suppressNothing)), "secret": st.String(unrecorded, st.ForceNew)}, st.AsSet)
	if message := st.PanicText(func() { attach(st.Fields{"v": unrecordable}) }); !strings.Contains(message, "in a set with a custom suppressor") {
		t.Errorf("expected Attach to reject the custom suppressor, got the panic %q", message)
	}
}

func TestIgnoreUnrecorded_RecordsValueOnce(t *testing.T) {
	t.Parallel()
	inBlock := func(options ...st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"name": st.String(), "secret": st.String(append(options, unrecorded)...)}, st.Single)
	}
	const blockState, firstBlock, secondBlock = `{"v":[{"name":"n"}]}`, `v {; name = "n"; secret = "a"; }`, `v {; name = "n"; secret = "b"; }`
	for _, test := range []struct {
		name                 string
		v                    *schema.Schema
		state, first, second string
		edit                 plantest.Outcome
	}{
		{"string", st.String(unrecorded), `{}`, `v = "a"`, `v = "b"`, plantest.Update("v")},
		{"string with ForceNew", st.String(unrecorded, st.ForceNew), `{}`, `v = "a"`, `v = "b"`, plantest.Replace("v")},
		{"deleted string", st.String(unrecorded, st.ForceNew), `{}`, `v = "a"`, ``, plantest.Replace("v")},
		{"StateFunc", st.String(unrecorded, st.ForceNew, inHex), `{}`, `v = "a"`, `v = "b"`, plantest.Replace("v")},
		{"number", st.Int(unrecorded, st.ForceNew), `{}`, `v = 1`, `v = 2`, plantest.Replace("v")},
		{"bool", st.Bool(unrecorded, st.ForceNew), `{}`, `v = true`, `v = false`, plantest.Replace("v")},
		{"list", st.Strings(unrecorded, st.ForceNew), `{}`, `v = ["a"]`, `v = ["b"]`, plantest.Replace()},
		{"set", st.Strings(st.AsSet, unrecorded, st.ForceNew), `{}`, `v = ["a"]`, `v = ["b"]`, plantest.Replace()},
		{"map", st.Map(unrecorded, st.ForceNew), `{}`, `v = {k = "a"}`, `v = {k = "b"}`, plantest.Replace()},
		{"block", st.Blocks(st.Fields{"secret": st.String(st.ForceNew)}, unrecorded, st.ForceNew), `{}`, `v { secret = "a" }`, `v { secret = "b" }`, plantest.Replace()},
		{"field", inBlock(), blockState, firstBlock, secondBlock, plantest.Update("v")},
		{"beside a custom suppressor", st.String(st.ForceNew, st.Suppress(diffsuppress.Any(diffsuppress.IgnoreUnrecorded, suppressNothing))), `{}`, `v = "a"`, `v = "b"`, plantest.Replace("v")},
		{
			"field beside one that replaces", st.Blocks(st.Fields{"name": st.String(unrecorded, st.ForceNew), "secret": st.String(unrecorded)}, st.Single),
			blockState, firstBlock, secondBlock, plantest.Update("v"),
		},
		{"field with ForceNew", inBlock(st.ForceNew), blockState, firstBlock, secondBlock, plantest.Replace()},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			api := new(recorder)
			record := withState(test.state, st.Step(test.first, plantest.Update("v"), ""))
			record.Check = func(t testing.TB, _ plantest.Result) {
				// Update has code only for an attribute that can change in place.
				if isUpdatable := !strings.HasPrefix(test.edit.String(), "replace"); isUpdatable != (api.updateCount == 1) {
					t.Errorf("Update was called %d times to record a value, whose edit plans %s", api.updateCount, test.edit)
				}
			}
			st.Play(t, api.attach(test.v), record, st.Step(test.second, test.edit, ""))
		})
	}
}

func TestIgnoreUnrecorded_WithoutAttach(t *testing.T) {
	t.Parallel()
	replaces := rules(customizediff.ForceNewIf(customizediff.Always, "v"))
	combined := st.Suppress(diffsuppress.Any(diffsuppress.IgnoreUnrecorded, diffsuppress.FoldCase))
	imported := func(expected plantest.Outcome) plantest.Step {
		return withState(`{}`, st.Step(`v = "a"`, expected, ""))
	}
	for name, test := range map[string]struct {
		resource *schema.Resource
		steps    []plantest.Step
	}{
		"an update records the value":   {resource(st.Fields{"v": st.String(unrecorded)}), []plantest.Step{imported(plantest.Update("v")), st.Step(`v = "b"`, plantest.Update("v"), "")}},
		"Build does not replace for it": {build(st.Fields{"v": st.String(unrecorded)}, replaces...), []plantest.Step{imported(plantest.Update("v")), st.Step(`v = "b"`, plantest.Replace("v"), "")}},
		// To plan the value in these would replace the resource.
		"ForceNew":             {resource(st.Fields{"v": st.String(unrecorded, st.ForceNew)}), []plantest.Step{imported(plantest.NoChange())}},
		"inside Any, in Build": {build(st.Fields{"v": st.String(combined)}, replaces...), []plantest.Step{imported(plantest.NoChange())}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			st.Play(t, test.resource, test.steps...)
		})
	}
}

func TestIgnoreUnrecorded_BesideAnotherChange(t *testing.T) {
	t.Parallel()
	api := new(recorder)
	st.Play(t, api.attach(st.String(unrecorded, st.ForceNew)),
		api.expectInput(withState(`{}`, st.Step(`v = "a"; other = "x"`, plantest.Update("v", "other"), `{"v":"a"}`)), `"a"`),
		withState(`{}`, st.Step(`v = unknown("a")`, plantest.Update("v"), `{"v":"a"}`)),
	)
}

func TestIgnoreUnrecorded_NoUpdateFunction(t *testing.T) {
	t.Parallel()
	newResource := func() *schema.Resource {
		r := new(recorder).newResource(st.String(unrecorded, st.ForceNew))
		disk := st.Blocks(st.Fields{"image": st.String(unrecorded, st.ForceNew), "label": st.String()}, st.Single, st.ForceNew)
		r.UpdateContext, r.Schema = nil, st.Fields{"v": r.Schema["v"], "other": st.String(st.ForceNew), "disk": disk}
		return r
	}
	lazy := makeLazy(newResource())
	lazy.UpdateContext = schema.NoopContext
	for name, r := range map[string]*schema.Resource{
		"Schema": newResource(), "a second Attach": customizediff.Attach(newResource()), "SchemaFunc with an empty Update": lazy,
	} {
		t.Run(name, func(t *testing.T) {
			if err := customizediff.Attach(r).InternalValidate(nil, true); err != nil {
				t.Fatal(err)
			}
			st.Play(t, r,
				withState(`{}`, st.Step(`v = "a"`, plantest.Update("v"), `{"v":"a"}`)),
				st.Step(`v = "b"`, plantest.Replace("v"), ""),
				st.Step(`v = "b"; other = "x"`, plantest.Replace("other"), ""),
				withState(`{"disk":[{}]}`, st.Step(`disk { image = "a" }`, plantest.Update("disk"), "")),
				st.Step(`disk { image = "b" }`, plantest.Replace(), ""),
			)
		})
	}
	st.Run(t, customizediff.Attach(newResource()), []st.Row{
		{Reason: "a real update fails", State: `{"disk":[{}]}`, Config: `disk { label = "a" }`, Want: plantest.Error("does not support an update")},
	})
	message := st.PanicText(func() { customizediff.Attach(makeLazy(newResource())).SchemaMap() })
	if !strings.Contains(message, "set UpdateContext to schema.NoopContext") {
		t.Errorf("expected Attach to reject a SchemaFunc with no Update, got the panic %q", message)
	}
}

func TestIgnoreUnrecorded_ReadEmptiesValue(t *testing.T) {
	t.Parallel()
	clearValue := func(d *schema.ResourceData) error { return d.Set("v", "") }
	api := &recorder{read: clearValue, respond: clearValue}
	st.Play(t, api.attach(st.String(unrecorded, st.ForceNew)),
		st.Step(`v = "a"`, plantest.Create(), `{"v":"a"}`),
		st.Step(`v = "b"`, plantest.Replace("v"), `{"v":"b"}`),
		plantest.Step{Import: "one", Want: plantest.Update("v")},
		st.Step(`v = "c"`, plantest.Replace("v"), `{"v":"c"}`),
	)
}
