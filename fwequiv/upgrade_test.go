package fwequiv_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestStateUpgraders(t *testing.T) {
	t.Parallel()
	history := statemigrate.JSON(
		statemigrate.Version{Steps: []statemigrate.Step{
			statemigrate.Move("size", "x"),
			statemigrate.RewriteFunc("name", func(_ context.Context, old string, meta any) (string, error) { return meta.(string) + old, nil }),
		}},
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ToInt("x")}},
	)
	const config = "x = 9007199254740995\nname = \"new-a\""
	for _, c := range []struct {
		reason string
		latest int64
		step   plantest.Step
	}{
		{"from the first version", 2, plantest.Step{State: `{"size": "9007199254740995", "name": "a", "gone": [{"a": 1}], "timeouts": null}`, Want: noChange}},
		{"from the second", 2, plantest.Step{State: `{"x": "9007199254740995", "name": "new-a"}`, StateVersion: 1, Want: noChange}},
		{"a step fails", 2, plantest.Step{State: `{"size": "hunter2"}`, Want: plantest.Error("from version 1: ToInt at x")}},
		{"a step is missing", 2, plantest.Step{State: `{"name": ["hunter2"]}`, StateVersion: 1, Want: plantest.Error(`the value at name does not have the type`)}},
		{"flatmap", 2, plantest.Step{Flatmap: map[string]string{"id": "1"}, Want: plantest.Error("Terraform 0.11 or earlier")}},
		{"the wrong Version", 3, plantest.Step{State: `{}`, Want: plantest.Error("Version is 3, but its upgrades lead to 2")}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			r := newThing(schema.Int64Attribute{Optional: true})
			r.schema.Version, r.upgraders = c.latest, fwequiv.StateUpgraders(history, "new-")
			c.step.Config = config
			c.step.Check = func(t testing.TB, r plantest.Result) {
				if r.Err != nil && strings.Contains(r.Err.Error(), "hunter2") {
					t.Errorf("the error holds a value: %v", r.Err)
				}
			}
			r.run(t, c.step)
		})
	}
}

func TestAValueMovedToAMisspeltNameFailsTheUpgrade(t *testing.T) {
	t.Parallel()
	disk := types.ObjectType{AttrTypes: map[string]attr.Type{"size": types.Int64Type}}
	for to, want := range map[string]plantest.Outcome{
		"x.*.size": noChange,
		"x.*.sise": plantest.Error(`there is no attribute "sise"`),
		"x.*.name": plantest.Error(`there is no attribute "name"`), // though the resource has one
	} {
		r := newThing(schema.ListAttribute{Optional: true, ElementType: disk})
		r.schema.Version, r.upgraders = 1, fwequiv.StateUpgraders(statemigrate.JSON(statemigrate.Version{Steps: []statemigrate.Step{
			statemigrate.Move("disk", "x"), statemigrate.Move("x.*.gb", to),
		}}), nil)
		r.run(t, plantest.Step{State: `{"name": "a", "disk": [{"gb": 1, "gone": true}]}`, Config: "name = \"a\"\nx = [{ size = 1 }]", Want: want})
	}
}

func TestConvertTypesToFrameworkSchema(t *testing.T) {
	t.Parallel()
	convert, versionOf := statemigrate.ConvertTypes(), func(steps ...statemigrate.Step) statemigrate.Version { return statemigrate.Version{Steps: steps} }
	type history = []statemigrate.Version
	onlyConvert := history{versionOf(convert)}
	for _, test := range []struct {
		reason        string
		versions      history
		state, config string
		expected      plantest.Outcome
	}{
		{"nested blocks and strings", onlyConvert, `{"x": [{"size": "9007199254740995", "boot": "TRUE", "limits": {"a": "1"}, "key": [{"id": 7}], "removed": 1}]}`,
			`x = { size = 9007199254740995, boot = true, limits = { a = 1 }, key = { id = "7" } }`, plantest.NoChange()},
		{"no block", onlyConvert, `{"x": []}`, ``, plantest.NoChange()},
		{"empty block", onlyConvert, `{"x": [null]}`, `x = {}`, plantest.NoChange()},
		{"omitted strings", onlyConvert, `{"x": [{"size": "", "boot": "", "key": []}]}`, `x = {}`, plantest.NoChange()},
		{"two blocks", onlyConvert, `{"x": [{}, {}]}`, ``, plantest.Error("ConvertTypes at x: expected at most 1 element, got 2")},
		{"fraction in an integer", onlyConvert, `{"x": [{"size": "1.5"}]}`, ``, plantest.Error("the value at x.size does not have the type")},
		{"fraction in a map", onlyConvert, `{"x": [{"limits": {"hunter2": "1.5"}}]}`, ``, plantest.Error("the value at x.limits.* does not")},
		{"word in a map", onlyConvert, `{"x": [{"limits": {"hunter2": "hunter2"}}]}`, ``, plantest.Error("ConvertTypes at x.limits.*: the value is not a number")},
		{"no conversion of a map", history{versionOf()}, `{"x": {"limits": {"hunter2": "hunter2"}}}`, ``, plantest.Error("the value at x.limits.* does not")},
		{"renamed before", history{versionOf(statemigrate.Move("x.0.gb", "x.0.size"), convert)}, `{"x": [{"gb": "1"}]}`, `x = { size = 1 }`, plantest.NoChange()},
		{"renamed before, to an unknown attribute", history{versionOf(statemigrate.Move("name", "x.0.name"), convert)}, `{"name": "a"}`, ``, plantest.Error(`there is no attribute "name"`)},
		{"renamed in a later version", history{versionOf(convert), versionOf(statemigrate.Move("disk.gb", "disk.size"), statemigrate.Move("disk", "x"))},
			`{"disk": [{"gb": " 1 ", "boot": ""}]}`, `x = { size = 1 }`, plantest.NoChange()},
		{"unwrapped in a later version", history{versionOf(convert), versionOf(statemigrate.Move("x.0.gb", "x.0.size"), convert)},
			`{"x": [{"gb": "1"}]}`, `x = { size = 1 }`, plantest.NoChange()},
		{"an empty list of blocks is unset", history{versionOf(statemigrate.Move("old", "rules"))}, `{"old": [{"port": 1}], "rules": []}`, `rules = [{ port = 1 }]`, plantest.NoChange()},
	} {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			r := upgradedResource{fwtest.Stub(schema.Schema{Version: int64(len(test.versions)), Attributes: map[string]schema.Attribute{
				"id":    schema.StringAttribute{Computed: true},
				"rules": schema.ListAttribute{Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"port": types.Int64Type}}},
				"x": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
					"size":   schema.Int64Attribute{Optional: true},
					"boot":   schema.BoolAttribute{Optional: true},
					"limits": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.Int64Type},
					"key":    schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"id": types.StringType}},
				}},
			}}), test.versions}
			plantest.Run(t, plantest.Case{Server6: fwtest.Server(func() resource.Resource { return r }), Steps: []plantest.Step{{
				State: test.state, Config: test.config, Want: test.expected,
				Check: func(t testing.TB, result plantest.Result) {
					if result.Err != nil && strings.Contains(result.Err.Error(), "hunter2") {
						t.Errorf("the error contains a key or value: %v", result.Err)
					}
				},
			}}})
		})
	}
}

type upgradedResource struct {
	resource.Resource
	versions []statemigrate.Version
}

func (r upgradedResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return fwequiv.StateUpgraders(statemigrate.JSON(r.versions...), nil)
}

func TestStepsSeeTheFrameworkSchema(t *testing.T) {
	t.Parallel()
	addField := statemigrate.Func(func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["extra"] = 1
		return state, nil
	})
	for _, c := range []struct {
		reason string
		step   statemigrate.Step
		state  string
		want   plantest.Outcome
	}{
		{"moved to a name that is elsewhere", statemigrate.Move("name", "x.name"), `{"name": "a", "x": {}}`, plantest.Error("bug in the provider")},
		{"no value to lose", statemigrate.Move("old", "gone"), `{"old": null, "x": {}}`, noChange},
		{"out of a block", statemigrate.OutOfBlock("disk"), `{"disk": [{"size": 1}], "x": {}}`, plantest.Error(`there is no attribute "size"`)},
		{"a function's new name", addField, `{"x": {}}`, plantest.Error(`puts a value in ["extra"]`)},
		{"empty strings, also in a single object", statemigrate.EmptyToNull("*"), `{"name": "", "x": {"label": ""}}`, noChange},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			r := newThing(schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"label": types.StringType}})
			r.schema.Version, r.upgraders = 1, fwequiv.StateUpgraders(statemigrate.JSON(statemigrate.Version{Steps: []statemigrate.Step{c.step}}), nil)
			r.run(t, plantest.Step{State: c.state, Config: `x = { label = null }`, Want: c.want})
		})
	}
}
