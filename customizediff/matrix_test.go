package customizediff_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// matrixType is an attribute type with two values and its zero, as JSON and as HCL.
type matrixType struct {
	name       string
	schema     func(...st.Option) *schema.Schema
	stored     []string
	configured []string
}

func matrixTypes() []matrixType {
	blocks := func(more ...st.Option) func(...st.Option) *schema.Schema {
		return func(options ...st.Option) *schema.Schema {
			s := st.Blocks(st.Fields{"f": st.String()}, slices.Concat(more, options)...)
			s.Elem.(*schema.Resource).Schema["f"].ForceNew = s.ForceNew
			return s
		}
	}
	values := func(zero, a, b string, partly ...string) []string {
		all := []string{""}
		for _, v := range slices.Concat([]string{zero, a, b, "unknown(" + b + ")"}, partly) {
			all = append(all, "v = "+v)
		}
		return all
	}
	stringSet := func(options ...st.Option) *schema.Schema { return st.Strings(append(options, st.AsSet)...) }
	blockValues := []string{
		``, `v { f = "a" }`, `v { f = "b" }`, `v { f = "a" }; v { f = "b" }`, `v { f = unknown("b") }`,
		`dynamic "v" {; for_each = unknown([1]); content { f = "b" }; }`,
	}
	return []matrixType{
		{"string", st.String, []string{`""`, `"a"`}, values(`""`, `"a"`, `"b"`)},
		{"int", st.Int, []string{`0`, `1`}, values(`0`, `1`, `2`)},
		{"float", st.Float, []string{`0`, `0.1`}, values(`0`, `0.1`, `0.2`)},
		{"bool", st.Bool, []string{`false`, `true`}, values(`false`, `true`, `true`)},
		{"list", st.Strings, []string{`[]`, `["a"]`}, values(`[]`, `["a"]`, `["b"]`, `["a", unknown("b")]`)},
		{"set", stringSet, []string{`[]`, `["a"]`}, values(`[]`, `["a"]`, `["b"]`, `["a", unknown("b")]`)},
		{"map", st.Map, []string{`{}`, `{"k":"a"}`}, values(`{}`, `{ k = "a" }`, `{ k = "b" }`, `{ k = unknown("b") }`)},
		{"blocks", blocks(), []string{`[]`, `[{"f":"a"}]`}, blockValues},
		{"set of blocks", blocks(st.AsSet), []string{`[]`, `[{"f":"a"}]`}, blockValues},
	}
}

// cell is one plan of the matrix, less its flag.
type cell struct {
	matrixType
	options       []st.Option
	state, config string
}

func (c cell) String() string {
	return fmt.Sprintf("%s/computed=%t/%s/%s", c.name, len(c.options) > 0, c.state, c.config)
}

func (c cell) fields(more ...st.Option) st.Fields {
	return st.Fields{"v": c.schema(slices.Concat(c.options, more)...)}
}

func (c cell) step(flag string) plantest.Step {
	return plantest.Step{State: `{"flag":` + strconv.FormatBool(flag == "true") + `,"v":` + c.state + `}`, Config: "flag = " + flag + "; " + c.config, PlanOnly: true}
}

// staticReplacesForNothing picks out the one place where static ForceNew is
// not followed: it replaces over a Computed collection that neither side has.
func (c cell) staticReplacesForNothing() bool {
	return len(c.options) > 0 && c.state == "null" && slices.Contains([]string{"", "v = []", "v = {}"}, c.config)
}

func (c cell) sdkLosesTheUnknown() bool {
	return len(c.options) > 0 && strings.HasPrefix(c.name, "set") && c.state != "null" && strings.Contains(c.config, "unknown")
}

func matrix() (cells []cell) {
	for _, ty := range matrixTypes() {
		for _, options := range [][]st.Option{nil, {st.Computed}} {
			for _, state := range append([]string{"null"}, ty.stored...) {
				for _, config := range ty.configured {
					cells = append(cells, cell{ty, options, state, config})
				}
			}
		}
	}
	return cells
}

var whileFlagOn = customizediff.ForceNewIf(flagOn, "v")

func TestForceNewIfPlansLikeStaticForceNewOrLikeNoRule(t *testing.T) {
	t.Parallel()
	for _, c := range matrix() {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			for _, flag := range []string{"true", "false", "unknown(true)"} {
				reference := resource(c.fields())
				if flag == "true" && !c.staticReplacesForNothing() {
					reference = resource(c.fields(st.ForceNew))
				}
				want := play(t, plantest.Case{Resource: reference}, c.step(flag))
				withBuild := want
				got := play(t, plantest.Case{Resource: attach(c.fields(), whileFlagOn)}, c.step(flag))
				if c.sdkLosesTheUnknown() && flag == "true" {
					// Static ForceNew never sees this unknown value, but the rule does.
					if got.Action != plantest.ActionReplace {
						t.Errorf("expected a replacement, got error %v and plan:\n%s", got.Err, got.Plan)
					}
					continue
				}
				if c.sdkLosesTheUnknown() { // which Attach repairs
					want = play(t, plantest.Case{Resource: customizediff.Attach(reference)}, c.step(flag))
					if want.Action == plantest.ActionNoChange {
						t.Errorf("flag %s: the unknown is not planned", flag)
					}
				}
				if got.Err != nil || got.Action != want.Action || !got.Planned.RawEquals(want.Planned) {
					t.Errorf("flag %s: error %v, plan:\n%s\nwant:\n%s", flag, got.Err, got.Plan, want.Plan)
				}
				built := play(t, plantest.Case{Resource: build(c.fields(), whileFlagOn)}, c.step(flag))
				refused := built.Err != nil && want.Action == plantest.ActionReplace && strings.Contains(c.config, "unknown")
				if !refused && built.Action != want.Action && built.Action != withBuild.Action {
					t.Errorf("flag %s, Build: error %v, plan:\n%s\nwant:\n%s", flag, built.Err, built.Plan, want.Plan)
				}
			}
		})
	}
}
