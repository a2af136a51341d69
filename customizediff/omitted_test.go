package customizediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// stringLocation is a way to put a string in the attribute v. config has a verb for the argument.
type stringLocation struct {
	name, argumentName, config string
	wrap                       func(s *schema.Schema) *schema.Schema
}

func listStringLocations() []stringLocation {
	inBlocks := func(options ...st.Option) func(*schema.Schema) *schema.Schema {
		return func(s *schema.Schema) *schema.Schema {
			return st.Blocks(st.Fields{"name": st.String(st.Required), "s": s}, options...)
		}
	}
	const block = `v {; name = "n"; %s; }`
	return []stringLocation{
		{"top level", "v", `%s`, func(s *schema.Schema) *schema.Schema { return s }},
		{"single block", "s", block, inBlocks(st.Single)},
		{"list", "s", block, inBlocks()},
		{"unordered list", "s", block, inBlocks(unordered)},
		{"set", "s", block, inBlocks(st.AsSet)},
	}
}

// newStep omits the argument if expression is empty.
func (l stringLocation) newStep(expression string, expected plantest.Outcome) plantest.Step {
	if expression != "" {
		expression = l.argumentName + " = " + expression
	}
	return st.Step("flag = true; "+fmt.Sprintf(l.config, expression), expected, "")
}

func TestOmittedIs_ExplicitEmptyStringIsAValue(t *testing.T) {
	t.Parallel()
	serverDefault := st.Suppress(diffsuppress.OmittedIs("auto"))
	for _, l := range listStringLocations() {
		for name, test := range map[string]struct {
			s      *schema.Schema
			change plantest.Outcome
		}{
			"update":      {st.String(serverDefault), plantest.Update("v")},
			"replacement": {st.String(serverDefault, st.ForceNew), plantest.Replace()},
			"When":        {st.String(st.Suppress(diffsuppress.When(flagOn, diffsuppress.OmittedIs("auto")))), plantest.Update("v")},
		} {
			t.Run(l.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				api := new(recorder)
				// After an apply the SDK stores a set as it was planned, so only Read can return a conditional default.
				if l.name == "set" && name == "When" {
					api.read = func(d *schema.ResourceData) error {
						if api.updateCount > 0 {
							return nil
						}
						return d.Set("v", []any{object{"name": "n", "s": "auto"}})
					}
				}
				st.Play(t, api.attach(l.wrap(test.s)),
					l.newStep(``, plantest.Create()),
					l.newStep(`"auto"`, plantest.NoChange()),
					l.newStep(`""`, test.change),
					l.newStep(`"auto"`, test.change),
					l.newStep(``, plantest.NoChange()),
				)
			})
		}
	}
}

func TestOmittedIs_DriftOfEmptyString(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ config, remote, drifted string }{
		{`v = "auto"`, "auto", ""},
		{`v = ""`, "", "auto"},
	} {
		remote := test.remote
		read := func(d *schema.ResourceData) error { return d.Set("v", remote) }
		api := &recorder{read: read, respond: func(d *schema.ResourceData) error {
			remote = d.Get("v").(string)
			return read(d)
		}}
		st.Play(t, api.attach(st.String(st.Suppress(diffsuppress.OmittedIs("auto")))),
			st.Step(test.config, plantest.Create(), ""),
			plantest.Step{Drift: func() { remote = test.drifted }, Want: plantest.Update("v")},
		)
	}
}

func TestForm_DeletionOfWhitespaceIsPlanned(t *testing.T) {
	t.Parallel()
	for _, l := range listStringLocations() {
		for name, helper := range map[string]schema.SchemaDiffSuppressFunc{
			"TrimSpace": diffsuppress.TrimSpace, "When": diffsuppress.When(flagOn, diffsuppress.TrimSpace),
		} {
			t.Run(l.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				st.Play(t, new(recorder).attach(l.wrap(st.String(st.Suppress(helper)))),
					l.newStep(`" "`, plantest.Create()),
					l.newStep(`"\t"`, plantest.NoChange()),
					l.newStep(``, plantest.Update("v")),
				)
			})
		}
	}
}

func TestWhenOmittedIs_Deletion(t *testing.T) {
	t.Parallel()
	message := st.PanicText(func() {
		attach(st.Fields{"v": st.Bool(st.Suppress(diffsuppress.When(flagOn, diffsuppress.OmittedIs(true))))})
	})
	if !strings.Contains(message, "cannot plan the deletion of false") {
		t.Errorf("expected Attach to reject the bool, got the panic %q", message)
	}
	st.Run(t, attach(st.Fields{"v": st.Int(st.Suppress(diffsuppress.When(flagOn, diffsuppress.OmittedIs(7))))}), []st.Row{
		{Reason: "another number is deleted", State: `{"flag":true,"v":1}`, Config: `flag = true`, Want: plantest.Update("v")},
		{Reason: "the default is deleted", State: `{"flag":true,"v":7}`, Config: `flag = true`, Want: plantest.NoChange()},
	})
}

func TestWhen_ConditionOnPriorValueOfOwnAttribute(t *testing.T) {
	t.Parallel()
	isRedacted := customizediff.Prior(customizediff.Equals("v", "***"))
	st.Run(t, attach(st.Fields{"v": st.String(st.ForceNew, st.Suppress(diffsuppress.When(isRedacted, diffsuppress.OmittedKeeps)))}), []st.Row{
		{Reason: "true and omitted", State: `{"v":"***"}`, Want: plantest.NoChange()},
		{Reason: "true and configured", State: `{"v":"***"}`, Config: `v = "a"`, Want: plantest.Replace("v")},
		{Reason: "false and omitted", State: `{"v":"a"}`, Want: plantest.Replace("v")},
	})
}

// In an apply, the SDK's configuration is the plan, which also has defaults and computed values.
func TestWhen_ApplyAgreesWithPlan(t *testing.T) {
	t.Parallel()
	isConfigured := customizediff.IsConfigured("limit")
	for _, test := range []struct {
		name      string
		limit     *schema.Schema
		condition customizediff.Condition
		// extra is config beside v. input is what Update must receive when v changes from 1 to 2.
		extra, input string
	}{
		{"Default, omitted", st.Int(st.Default(5)), isConfigured, ``, "2"},
		{"Default, configured", st.Int(st.Default(5)), isConfigured, `limit = 5`, "1"},
		{"DefaultFunc, omitted", st.Int(st.DefaultFunc(5)), isConfigured, ``, "2"},
		{"Computed, omitted", st.Int(st.Computed), isConfigured, ``, "2"},
		{"negated, omitted", st.Int(st.Default(5)), customizediff.Not(isConfigured), ``, "1"},
		{"negated, configured", st.Int(st.Default(5)), customizediff.Not(isConfigured), `limit = 5`, "2"},
		{"suppressed deletion", st.Int(st.Suppress(diffsuppress.OmittedIs(5))), isConfigured, ``, "2"},
		{"ignore_changes", st.Int(), customizediff.Equals("limit", 6), `limit = 6; lifecycle { ignore_changes = [limit] }`, "2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			api := new(recorder)
			r := api.newResource(st.Int(st.Suppress(diffsuppress.When(test.condition, diffsuppress.IgnoreAfterCreate))))
			r.Schema["limit"] = test.limit
			step := withState(`{"v":1,"limit":5}`, st.Step(`v = 2; other = "x"; `+test.extra, plantest.Update(), `{"v":`+test.input+`}`))
			st.Play(t, customizediff.Attach(r), api.expectInput(step, test.input))
		})
	}
}
