package customizediff_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func expectNoPlaintext(t testing.TB, result plantest.Result) {
	if stored := fmt.Sprintf("%#v", result.State); strings.Contains(stored+result.Plan, "plain") {
		t.Errorf("the input of the StateFunc is in the plan or state:\n%s\n%s", result.Plan, stored)
	}
}

func TestNestedStateFunc_APIReceivesInputAndStateHasOutput(t *testing.T) {
	t.Parallel()
	user := st.Fields{"name": st.String(st.Required), "secret": st.String(inHex)}
	const (
		userConfig = `v {; name = "a"; secret = "plain1"; }; v {; name = "b"; secret = %s; }`
		userInput  = `[{"name":"a","secret":"plain1"},{"name":"b","secret":%s}]`
	)
	innerConfig, innerInput := "v {; "+strings.ReplaceAll(userConfig, "v {", "inner {")+"; }", `[{"inner":`+userInput+`}]`
	for _, test := range []struct {
		name  string
		v     *schema.Schema
		rules []customizediff.Rule
		// config and input have a verb for the second secret.
		config, input string
	}{
		{"list of blocks", st.Blocks(user), nil, userConfig, userInput},
		{"unordered list", st.Blocks(user, unordered), nil, userConfig, userInput},
		{"keyed list", st.Blocks(user), rules(keyedByName), userConfig, userInput},
		{"set of blocks", st.Blocks(user, st.AsSet), nil, userConfig, userInput},
		{"set with a custom hash", st.Blocks(user, st.AsSet, hashEveryField), nil, userConfig, userInput},
		{"keyed set", st.Blocks(user, st.AsSet), rules(keyedByName), userConfig, userInput},
		{"list in a list", st.Blocks(st.Fields{"inner": st.Blocks(user)}), nil, innerConfig, innerInput},
		{"set in a list", st.Blocks(st.Fields{"inner": st.Blocks(user, st.AsSet)}), nil, innerConfig, innerInput},
		{"list of strings", st.List(st.String(inHex)), nil, `v = ["plain1", %s]`, `["plain1",%s]`},
		{"set of strings", st.List(st.String(inHex), st.AsSet), nil, `v = ["plain1", %s]`, `["plain1",%s]`},
	} {
		for _, response := range []string{"no response", "echoes", "fails"} {
			t.Run(test.name+"/"+response, func(t *testing.T) {
				t.Parallel()
				api := new(recorder)
				if response == "echoes" {
					api = newEchoRecorder()
				}
				newStep := func(extra, expression, secret string, expected plantest.Outcome) plantest.Step {
					step := plantest.Step{Config: st.HCL(extra + fmt.Sprintf(test.config, expression)), Want: expected, Check: expectNoPlaintext}
					return api.expectInput(step, fmt.Sprintf(test.input, secret))
				}
				steps := []plantest.Step{
					newStep("", `"plain2"`, `"plain2"`, plantest.Create()),
					newStep(`other = "x"; `, `"plain2"`, `"plain2"`, plantest.Update("other")),
					newStep("", `"plain3"`, `"plain3"`, plantest.Update("other", "v")),
					newStep("", `unknown("plain4")`, `"plain4"`, plantest.Update("v")),
				}
				if response == "fails" {
					api.respond = func(d *schema.ResourceData) error {
						if d.IsNewResource() && d.Get("other") == "" {
							return nil
						}
						return errors.New("quota exceeded")
					}
					steps = []plantest.Step{steps[0], newStep("", `"plain3"`, `"plain3"`, plantest.Error("quota exceeded"))}
					st.Play(t, api.attach(test.v, test.rules...), newStep(`other = "x"; `, `"plain2"`, `"plain2"`, plantest.Error("quota exceeded")))
				}
				st.Play(t, api.attach(test.v, test.rules...), steps...)
			})
		}
	}
}

func TestNestedStateFunc_DriftIsPlanned(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]st.Option{"list": nil, "set": {st.AsSet}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var remote any
			api := &recorder{read: func(d *schema.ResourceData) error { return d.Set("v", remote) }}
			api.respond = func(d *schema.ResourceData) error {
				remote = d.Get("v")
				return nil
			}
			st.Play(t, api.attach(st.Blocks(st.Fields{"script": st.String(inHex)}, options...)),
				st.Step(`v { script = "run" }`, plantest.Create(), `{"v":[{"script":"72756e"}]}`),
				api.expectInput(plantest.Step{Drift: func() { remote = []any{object{"script": "stop"}} }, Want: plantest.Update("v")}, `[{"script":"run"}]`),
			)
		})
	}
}

// Without Attach, the SDK has stored the input of the StateFunc.
func TestNestedStateFunc_StoredInputIsNoChange(t *testing.T) {
	t.Parallel()
	st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"script": st.String(inHex, st.ForceNew)})}), []st.Row{
		{Reason: "unchanged", State: `{"v":[{"script":"run"}]}`, Config: `v { script = "run" }`, Want: plantest.NoChange()},
		{Reason: "beside another change", State: `{"v":[{"script":"run"}]}`, Config: `other = "x"; v { script = "run" }`, Want: plantest.Update("other")},
	})
}

func TestNestedStateFunc_EmptyStringBesideOmittedOne(t *testing.T) {
	t.Parallel()
	prefixed := func(s *schema.Schema) { s.StateFunc = func(v any) string { return fmt.Sprintf("hex:%x", v) } }
	for name, options := range map[string][]st.Option{"list": nil, "set": {st.AsSet}} {
		t.Run(name, func(t *testing.T) {
			v := st.Blocks(st.Fields{"name": st.String(st.Required), "secret": st.String(prefixed, st.ForceNew)}, options...)
			const config = `v {; name = "a"; secret = "x"; }; v {; name = "b"; secret = ""; }; v { name = "c" }`
			st.Play(t, new(recorder).attach(v), st.Step(config, plantest.Create(), ""), st.Step(config+`; other = "x"`, plantest.Update("other"), ""))
		})
	}
}

func TestNestedStateFunc_OptionalAndComputedField(t *testing.T) {
	t.Parallel()
	const first = `v {; name = "a"; secret = "plain1"; }; `
	api := new(recorder)
	steps := []plantest.Step{
		st.Step(first+`v {; name = "b"; secret = "plain2"; }`, plantest.Create(), ""),
		st.Step(first+`v { name = "b" }`, plantest.NoChange(), ""),
		st.Step(first+`v { name = "c" }`, plantest.Update("v.1.name"), `{"v":[{"name":"a","secret":"706c61696e31"},{"name":"c","secret":"706c61696e32"}]}`),
		st.Step(first+`v {; name = "c"; secret = "plain3"; }`, plantest.Update("v.1.secret"), ""),
	}
	for _, i := range []int{0, 1, 3} {
		steps[i].Check = expectNoPlaintext
	}
	steps[3] = api.expectInput(steps[3], `[{"name":"a","secret":"plain1"},{"name":"c","secret":"plain3"}]`)
	st.Play(t, api.attach(st.Blocks(st.Fields{"name": st.String(), "secret": st.String(st.Computed, inHex)})), steps...)
}

func TestNestedStateFunc_IgnoredChangeIsNotSent(t *testing.T) {
	t.Parallel()
	api := new(recorder)
	const config = `other = "x"; v { name = "edited" }; lifecycle { ignore_changes = [v] }`
	st.Play(t, api.attach(st.Blocks(st.Fields{"name": st.String(lowerCase)})),
		api.expectInput(withState(`{"v":[{"name":"prior"}]}`, st.Step(config, plantest.Update("other"), "")), `[{"name":"prior"}]`))
}

func TestNestedStateFunc_MovedElementIsNoChange(t *testing.T) {
	t.Parallel()
	var changes string
	api := &recorder{respond: func(d *schema.ResourceData) error {
		changes = fmt.Sprint(setutil.Changes[string](d, "v"))
		return nil
	}}
	st.Play(t, api.attach(st.List(st.String(inHex))), st.Step(`v = ["a", "b"]`, plantest.Create(), ""), st.Step(`v = ["c", "a"]`, plantest.Update("v"), ""))
	if expected := "[c] [62]"; changes != expected {
		t.Errorf("setutil.Changes returned %s, expected %s", changes, expected)
	}
}
