package sdkfacts_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

type suppressor = schema.SchemaDiffSuppressFunc

func suppressAll(_, _, _ string, _ *schema.ResourceData) bool { return true }

// plan plays one step in process, whatever comes of it.
func plan(t *testing.T, r *schema.Resource, step plantest.Step) plantest.Result {
	t.Helper()
	step.Config = st.HCL(step.Config)
	results, err := plantest.Play(t.Context(), plantest.Case{Resource: r, Engine: plantest.Builtin, Steps: []plantest.Step{step}})
	if len(results) == 0 {
		t.Fatal(err)
	}
	return results[0]
}

// calls returns what a suppressor is passed in one plan, in order.
func calls(t *testing.T, fields func(record func(label string) suppressor) st.Fields, state, config string) (all []string) {
	t.Helper()
	record := func(label string) suppressor {
		return func(k, oldValue, newValue string, _ *schema.ResourceData) bool {
			all = append(all, fmt.Sprintf("%s%s: %q to %q", label, k, oldValue, newValue))
			return false
		}
	}
	plan(t, &schema.Resource{Schema: fields(record)}, plantest.Step{State: state, Config: config, PlanOnly: true})
	return all
}

func TestWhatASuppressorIsPassed(t *testing.T) {
	t.Parallel()
	fields := func(record func(string) suppressor) st.Fields {
		on := st.Suppress(record(""))
		return st.Fields{
			"text":   st.String(on),
			"number": st.Int(on),
			"list":   st.Strings(on),
			"map":    st.Map(on),
			"block":  st.Blocks(st.Fields{"list": st.Strings(st.Suppress(record("inner ")))}, st.Suppress(record("outer "))),
		}
	}
	tests := []struct {
		fact, state, config string
		want                []string
	}{
		{"it runs on create", ``, `text = "a"`, []string{`text: "" to "a"`}},
		{"an unknown string is a marker", `{"text":"a"}`, `text = unknown("b")`, []string{`text: "a" to "74D93920-ED26-11E3-AC10-0800200C9A66"`}},
		{"an unknown int is zero", `{"number":1}`, `number = unknown(2)`, []string{`number: "1" to "0"`}},
		{"so is a deleted one", `{"number":1}`, ``, []string{`number: "1" to "0"`}},
		{"an unknown list is a count", `{"list":["a"]}`, `list = unknown(["b"])`, []string{`list.#: "1" to ""`}},
		{"a map key keeps its dots", `{"map":{"a.b":"1"}}`, `map = { "a.b" = "2" }`, []string{`map.a.b: "1" to "2"`}},
		{
			"a key reaches the inner suppressor and then the outer, spelled alike",
			`{"block":[{"list":["a"]}]}`, `block { list = ["b"] }`,
			[]string{`inner block.0.list.0: "a" to "b"`, `outer block.0.list.0: "a" to "b"`},
		},
	}
	for _, test := range tests {
		if diff := cmp.Diff(test.want, calls(t, fields, test.state, test.config)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.fact, diff)
		}
	}
}

func TestEachDiffHasOneResourceData(t *testing.T) {
	t.Parallel()
	seen := make(map[*schema.ResourceData]int)
	r := &schema.Resource{Schema: st.Fields{"v": st.Strings(st.Suppress(func(_, _, _ string, d *schema.ResourceData) bool {
		seen[d]++
		return false
	}))}}
	for range 2 {
		plan(t, r, plantest.Step{State: `{"v":["a","b"]}`, Config: `v = ["b", "a"]`, PlanOnly: true})
	}
	if got := slices.Collect(maps.Values(seen)); !slices.Equal(got, []int{2, 2}) {
		t.Errorf("calls by ResourceData: %v", got)
	}
}

func TestHowSuppressorsLoseData(t *testing.T) {
	t.Parallel()
	unchanged := func(_, _, _ string, d *schema.ResourceData) bool { return !d.HasChange("list") }
	removal := func(k, _, newValue string, _ *schema.ResourceData) bool { return k == "map.sys" && newValue == "" }
	r := &schema.Resource{Schema: st.Fields{
		"text": st.String(st.Suppress(suppressAll)),
		"list": st.Strings(st.Suppress(unchanged)),
		"map":  st.Map(st.Suppress(removal)),
	}}
	st.Run(t, r, []st.Row{
		{
			Reason: "what is suppressed on create never arrives",
			Config: `text = "a"`, Want: plantest.Create(), After: `{"text":null}`,
		},
		{Reason: "GetChange reports a deleted argument as unchanged", State: `{"list":["a"]}`, Want: plantest.NoChange()},
		{
			Reason: "a count of zero empties a map, suppressed keys included",
			State:  `{"map":{"sys":"x"}}`, Config: `map = {}`, Want: plantest.Update("map"), PlanOnly: true,
		},
	})
}

func TestHowSetsLoseData(t *testing.T) {
	t.Parallel()
	r := &schema.Resource{Schema: st.Fields{
		"names": st.Strings(st.AsSet),
		"job":   st.Blocks(st.Fields{"name": st.String(), "note": st.String(st.Suppress(suppressAll))}, st.AsSet),
	}}
	tests := []struct {
		fact, attribute, state, config string
		want                           int
	}{
		{"a collision of the stock hash drops an element", "names", `{}`, `names = ["plumless", "buckeroo"]`, 1},
		{"a suppressor makes a phantom element", "job", `{"job":[{"name":"a","note":"x"}]}`, `job {; name = "b"; note = "x"; }`, 2},
	}
	for _, test := range tests {
		got := plan(t, r, plantest.Step{State: test.state, Config: test.config, PlanOnly: true})
		if n := got.Planned.GetAttr(test.attribute).LengthInt(); n != test.want {
			t.Errorf("%s: %d elements are planned, want %d", test.fact, n, test.want)
		}
	}
}
