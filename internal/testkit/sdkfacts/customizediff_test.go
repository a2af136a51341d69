package sdkfacts_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestWhatForceNewDoes(t *testing.T) {
	t.Parallel()
	const state = `{"text":"a","quiet":"a","map":{"k":"a"},"list":["a"],"block":[{"f":"a"}],"set":[{"f":"a"}]}`
	unchanged := map[string]string{
		"text": `text = "a"`, "quiet": `quiet = "a"`, "map": `map = { k = "a" }`, "list": `list = ["a"]`,
		"block": `block { f = "a" }`, "set": `set { f = "a" }`,
	}
	const failure plantest.Action = ""
	tests := []struct {
		fact, key, edit string
		want            plantest.Action
	}{
		{"it works on a primitive", "text", `text = "b"`, plantest.ActionReplace},
		{"and on a block's field", "block.0.f", `block { f = "b" }`, plantest.ActionReplace},
		{"and on a suppressed change", "quiet", `quiet = "b"`, plantest.ActionReplace},
		{"it does nothing on a map key", "map.k", `map = { k = "b" }`, plantest.ActionUpdate},
		{"nor on a list element", "list.0", `list = ["b"]`, plantest.ActionUpdate},
		{"nor on a block where only a field changed", "block", `block { f = "b" }`, plantest.ActionUpdate},
		{"it loses an unknown Computed string", "text", `text = unknown("b")`, plantest.ActionUpdate},
		{"and an unknown set of blocks", "set", `dynamic "set" {; for_each = unknown([1]); content { f = "b" }; }`, plantest.ActionNoChange},
		{"it fails on an unknown over nothing", "empty", `empty = unknown(1)`, failure},
		{"an unknown id replaces whatever changed", "id", ``, plantest.ActionReplace},
	}
	for _, test := range tests {
		r := &schema.Resource{
			Schema: st.Fields{
				"id":    st.String(st.Computed),
				"text":  st.String(st.Computed),
				"quiet": st.String(st.Suppress(suppressAll)),
				"empty": st.Int(),
				"map":   st.Map(),
				"list":  st.Strings(),
				"block": st.Blocks(st.Fields{"f": st.String()}),
				"set":   st.Blocks(st.Fields{"f": st.String()}, st.AsSet),
			},
			CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
				switch {
				case d.Id() == "":
					return nil
				case test.key == "id":
					return d.SetNewComputed("id")
				}
				return d.ForceNew(test.key)
			},
		}
		lines := maps.Clone(unchanged)
		lines[strings.Split(test.key, ".")[0]] = test.edit
		got := plan(t, r, plantest.Step{State: state, Config: strings.Join(slices.Collect(maps.Values(lines)), "; "), PlanOnly: true})
		if got.Action != test.want {
			t.Errorf("%s: got %q, want %q; error %v", test.fact, got.Action, test.want, got.Err)
		}
	}
}

func TestWhatGetReads(t *testing.T) {
	t.Parallel()
	var got []any
	r := &schema.Resource{
		Schema: st.Fields{"number": st.Int(), "map": st.Map(), "block": st.Blocks(st.Fields{"on": st.Bool(st.Default(true))})},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			got = []any{d.Get("number"), d.NewValueKnown("map"), d.Get("block.0.on")}
			return nil
		},
	}
	plan(t, r, plantest.Step{State: `{"map":{"k":"a"}}`, Config: `number = unknown(1); map = unknown({ k = "b" })`, PlanOnly: true})
	// An unknown is zero, an unknown map is known, and an absent block has its Default.
	if diff := cmp.Diff([]any{0, true, true}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
