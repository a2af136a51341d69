package customizediff_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// Each row is a repair in docs/adoption.md. Nothing is declared in any of them.
func TestRepairs(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name          string
		v             *schema.Schema
		state, config string
		// plainSymptom and attachedResult are substrings of the description of the step.
		plainSymptom, attachedResult string
	}{
		{
			name:  "set whose blocks omit an Optional and Computed field",
			v:     st.Blocks(st.Fields{"port": st.Int(st.Required), "protocol": st.String(st.Computed), "note": st.String()}, st.AsSet),
			state: `{"v":[{"port":80,"protocol":"tcp","note":""}]}`, config: `v { port = 80 }`,
			plainSymptom: "action: update", attachedResult: "action: no change",
		},
		{
			name:   "set whose blocks contain an empty block",
			v:      st.Blocks(st.Fields{"name": st.String(st.Required), "uid": st.String(st.ComputedOnly), "options": st.Blocks(st.Fields{"mode": st.String()})}, st.AsSet),
			config: `v {; name = "a"; options {}; }`, plainSymptom: "perpetual diff", attachedResult: "error: <nil>",
		},
		{
			name: "unknown Optional and Computed set of strings", v: st.Strings(st.AsSet, st.Computed),
			state: `{"v":["a"]}`, config: `v = unknown(["b"])`,
			plainSymptom: "perpetual diff", attachedResult: `input: ["b"]`,
		},
		{
			name: "unknown Optional and Computed set beside another change", v: st.Strings(st.AsSet, st.Computed),
			state: `{"v":["a"]}`, config: `other = "x"; v = unknown(["b"])`,
			plainSymptom: "inconsistent final plan", attachedResult: `input: ["b"]`,
		},
		{
			name: "unknown Optional and Computed set of blocks", v: st.Blocks(st.Fields{"name": st.String(st.Required)}, st.AsSet, st.Computed),
			state: `{"v":[{"name":"a"}]}`, config: `dynamic "v" {; for_each = unknown([1]); content { name = "b" }; }`,
			plainSymptom: "perpetual diff", attachedResult: `input: [{"name":"b"}]`,
		},
		{
			name: "block with a map leaves a set", v: st.Blocks(st.Fields{"name": st.String(st.Required), "tags": st.Map()}, st.AsSet),
			state: `{"v":[{"name":"a","tags":{"k":"1"}}]}`, config: `v { name = "b" }`,
			plainSymptom: `{"name":"","tags":{}}`, attachedResult: `input: [{"name":"b","tags":{}}]`,
		},
		{
			name: "StateFunc in a list of blocks", v: st.Blocks(st.Fields{"secret": st.String(inHex)}),
			config:       `v { secret = "pw" }`,
			plainSymptom: `state: cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"secret":cty.StringVal("pw")`, attachedResult: `"secret":cty.StringVal("7077")`,
		},
		{
			name: "StateFunc in a set of blocks", v: st.Blocks(st.Fields{"secret": st.String(inHex)}, st.AsSet),
			config:       `v { secret = "pw" }`,
			plainSymptom: `input: [{"secret":"7077"},{"secret":"pw"}]`, attachedResult: `input: [{"secret":"pw"}]`,
		},
		{
			name: "StateFunc in a set of strings", v: st.List(st.String(inHex), st.AsSet),
			config:       `v = ["pw"]`,
			plainSymptom: `input: ["7077","pw"]`, attachedResult: `input: ["pw"]`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			describeStep := func(isAttached bool) string {
				api := newEchoRecorder()
				r := api.newResource(test.v)
				if isAttached {
					customizediff.Attach(r)
				}
				result := play(t, plantest.Case{Resource: r}, plantest.Step{State: test.state, Config: test.config})
				description := fmt.Sprintf("action: %s\ninput: %s\nerror: %v", result.Action, api.input, result.Err)
				if result.Err == nil {
					description += fmt.Sprintf("\nstate: %#v", result.State.GetAttr("v"))
				}
				return description
			}
			if plain := describeStep(false); !strings.Contains(plain, test.plainSymptom) {
				t.Errorf("expected %s without Attach, got:\n%s", test.plainSymptom, plain)
			}
			attached := describeStep(true)
			if !strings.Contains(attached, test.attachedResult) || !strings.Contains(attached, "error: <nil>") {
				t.Errorf("expected %s and no error with Attach, got:\n%s", test.attachedResult, attached)
			}
		})
	}
}

func hashEveryField(s *schema.Schema) {
	s.Set = func(v any) int { return schema.HashString(formatJSON(v)) }
}

// Each row is close to a repair, but works without Attach.
func TestNoRepair_SamePlanWithAndWithoutAttach(t *testing.T) {
	t.Parallel()
	hashTags := func(s *schema.Schema) {
		s.Set = func(v any) int {
			block, _ := v.(object) // nil for an empty block
			tags, _ := block["tags"].(object)
			return schema.HashString(fmt.Sprint(tags))
		}
	}
	endpoint := st.Fields{"host": st.String(st.Required), "tls": st.Bool(st.Default(true)), "token": st.String(st.Computed)}
	for _, test := range []struct {
		name      string
		v         *schema.Schema
		customize schema.CustomizeDiffFunc
		steps     []plantest.Step
	}{
		{
			name: "a custom hash covers a deleted Optional and Computed field", v: st.Blocks(endpoint, st.AsSet, hashEveryField),
			steps: []plantest.Step{
				st.Step(`v {; host = "a"; token = "t"; }`, plantest.Create(), ""),
				st.Step(`v { host = "a" }`, plantest.Update("v"), ""),
			},
		},
		{
			name: "a custom hash covers a deleted field, beside a StateFunc",
			v:    st.Blocks(st.Fields{"host": st.String(lowerCase), "note": st.String(), "token": st.String(st.Computed)}, st.AsSet, hashEveryField),
			steps: []plantest.Step{
				withState(`{"v":[{"host":"a","note":"","token":"t"}]}`, st.Step(`v { host = "a" }`, plantest.Update("v"), "")),
			},
		},
		{
			name: "the plan lacks an empty block, which the SDK adds to d.Get",
			v:    st.Blocks(st.Fields{"tags": st.Map(), "uid": st.String(st.ComputedOnly)}, st.AsSet, st.ForceNew, hashTags),
			steps: []plantest.Step{withState(`{"v":[{"tags":{"k":"1"},"uid":"a"},{"tags":{},"uid":"b"}]}`,
				st.Step(`v { tags = {k = "2"} }; v {}`, plantest.Update("v"), ""))},
		},
		{
			name: "an unknown set with ForceNew turns out unchanged", v: st.Strings(st.AsSet, st.Computed, st.ForceNew),
			steps: []plantest.Step{withState(`{"v":["a"]}`, st.Step(`v = unknown(["a"])`, plantest.NoChange(), ""))},
		},
		{
			name: "a custom function plans a value for an unknown set", v: st.Strings(st.AsSet, st.Computed),
			customize: func(_ context.Context, d *schema.ResourceDiff, _ any) error { return d.SetNew("v", []string{"a"}) },
			steps:     []plantest.Step{withState(`{"v":["a"]}`, st.Step(`v = unknown(["b"])`, plantest.NoChange(), ""))},
		},
		{
			name: "a custom function calls ForceNew for a set with a StateFunc", v: st.List(st.String(inHex), st.AsSet),
			customize: customdiff.ForceNewIf("v", func(_ context.Context, d *schema.ResourceDiff, _ any) bool { return d.HasChange("v") }),
			steps:     []plantest.Step{st.Step(`v = ["a"]`, plantest.Create(), ""), st.Step(`v = ["a"]`, plantest.NoChange(), "")},
		},
		{
			name: "a list omits a Computed field that has a StateFunc", v: st.Blocks(st.Fields{"name": st.String(), "key": st.String(st.Computed, inHex)}),
			steps: []plantest.Step{withState(`{"v":[{"name":"a","key":"mine"},{"name":"b","key":"generated"}]}`,
				st.Step(`other = "x"; v {; name = "a"; key = "mine"; }; v { name = "b" }`, plantest.Update("other"), ""))},
		},
		{
			name: "an unknown value over false, in an unchanged list with a StateFunc",
			v:    st.Blocks(st.Fields{"script": st.String(inHex), "encrypted": st.Bool(st.ForceNew)}),
			steps: []plantest.Step{
				st.Step(`v {; script = "run"; encrypted = false; }`, plantest.Create(), ""),
				st.Step(`v {; script = "run"; encrypted = unknown(false); }`, plantest.NoChange(), ""),
				st.Step(`v {; script = "stop"; encrypted = unknown(false); }`, plantest.Replace(), ""),
			},
		},
		{
			name: "a custom function calls ForceNew for a change that has no key, beside a StateFunc", v: st.Blocks(st.Fields{"script": st.String(inHex)}),
			customize: forceNewOnChange("revision"),
			steps: []plantest.Step{
				st.Step(`v { script = "run" }; revision = "1"`, plantest.Create(), ""),
				st.Step(`v { script = "run" }; revision = ""`, plantest.NoChange(), ""),
			},
		},
		{
			name: "a custom function calls HasChange for a list with a StateFunc", v: st.Blocks(st.Fields{"script": st.String(inHex)}),
			customize: customdiff.ComputedIf("revision", func(_ context.Context, d *schema.ResourceDiff, _ any) bool { return d.HasChange("v") }),
			steps: []plantest.Step{
				st.Step(`v { script = "run" }`, plantest.Create(), ""),
				st.Step(`v { script = "run" }`, plantest.NoChange(), ""),
			},
		},
	} {
		for _, isAttached := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/attached=%t", test.name, isAttached), func(t *testing.T) {
				t.Parallel()
				api := &recorder{respond: func(d *schema.ResourceData) error { return d.Set("revision", "1") }}
				r := api.newResource(test.v)
				r.Schema["revision"], r.CustomizeDiff = st.String(st.Computed, st.ForceNew), test.customize
				if isAttached {
					customizediff.Attach(r)
				}
				st.Play(t, r, test.steps...)
			})
		}
	}
}

func TestUndeclaredSet_HasTheSDKHash(t *testing.T) {
	t.Parallel()
	v := st.Blocks(st.Fields{"name": st.String(st.Required), "options": st.Blocks(st.Fields{"mode": st.String()})}, st.AsSet)
	api := &recorder{respond: func(d *schema.ResourceData) error {
		set := d.Get("v").(*schema.Set)
		if rebuilt := schema.NewSet(schema.HashResource(v.Elem.(*schema.Resource)), set.List()); rebuilt.Difference(set).Len() > 0 {
			t.Error("a set that is built with schema.HashResource differs from the result of d.Get")
		}
		return nil
	}}
	st.Play(t, api.attach(v), st.Step(`v {; name = "a"; options { mode = "m" }; }`, plantest.Create(), ""))
}

func TestUnknownSet_ReplacesUnderRule(t *testing.T) {
	t.Parallel()
	r := attach(st.Fields{"v": st.Strings(st.AsSet, st.Computed)}, customizediff.ForceNewIf(customizediff.Always, "v"))
	st.Play(t, r, withState(`{"v":["a"]}`, st.Step(`v = unknown(["b"])`, plantest.Replace(), `{"v":["b"]}`)))
}
