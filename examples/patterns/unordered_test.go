package patterns_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// sortingAPI holds the tags as they were sent, and returns them sorted.
type sortingAPI struct{ tags []string }

func (api *sortingAPI) write(d *schema.ResourceData) { api.tags = setutil.Slice[string](d.Get("tags")) }
func (api *sortingAPI) read() []string               { return slices.Sorted(slices.Values(api.tags)) }

func TestUnorderedList(t *testing.T) {
	t.Parallel()
	pattern := func(api *sortingAPI) *schema.Resource {
		return withAPI(patterns.UnorderedList(), api.write, func(d *schema.ResourceData) error { return patterns.SetTags(d, api.read()) })
	}
	helper := func(api *sortingAPI) *schema.Resource {
		return customizediff.Attach(withAPI(&schema.Resource{Schema: map[string]*schema.Schema{
			"tags": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}, DiffSuppressFunc: diffsuppress.IgnoreOrder},
		}}, api.write, func(d *schema.ResourceData) error { return d.Set("tags", api.read()) }))
	}
	same, update := plantest.NoChange(), plantest.Update("tags")
	for _, tc := range []struct {
		reason, before, after string
		drift                 []string
		want                  plantest.Outcome
		sent                  string // by the last Create or Update
	}{
		{"sorted by the API", `["c", "a", "b"]`, `["c", "a", "b"]`, nil, same, "c,a,b"},
		{"reordered", `["c", "a", "b"]`, `["b", "c", "a"]`, nil, same, "c,a,b"},
		{"reordered with an empty string", `["a", ""]`, `["", "a"]`, nil, same, "a,"},
		{"one added", `["c", "a"]`, `["b", "a", "c"]`, nil, update, "b,a,c"},
		{"one removed", `["c", "a", "b"]`, `["b", "c"]`, nil, update, "b,c"},
		{"one swapped", `["c", "a"]`, `["a", "d"]`, nil, update, "a,d"},
		{"another one repeated", `["a", "a", "b"]`, `["a", "b", "b"]`, nil, update, "a,b,b"},
		{"added", `null`, `["b", "a"]`, nil, update, "b,a"},
		{"deleted", `["b", "a"]`, `null`, nil, update, ""},
		{"emptied", `["b", "a"]`, `[]`, nil, update, ""},
		{"an unknown element", `["b", "a"]`, `["b", unknown("c")]`, nil, update, "b,c"},
		{"an unknown element that stays the same", `["b", "a"]`, `["b", unknown("a")]`, nil, update, "b,a"},
		{"an unknown list", `["b", "a"]`, `unknown(["c"])`, nil, update, "c"},
		{"drift", `["b", "a"]`, `["b", "a"]`, []string{"a", "x"}, update, "b,a"},
	} {
		onBoth(t, tc.reason, pattern, helper, func(t *testing.T, build func(*sortingAPI) *schema.Resource) {
			api := new(sortingAPI)
			change := plantest.Step{Config: "tags = " + tc.after, Want: tc.want}
			if tc.drift != nil {
				change.Drift = func() { api.tags = tc.drift }
			}
			plantest.Run(t, plantest.Case{Resource: build(api), Steps: []plantest.Step{
				{Config: "tags = " + tc.before, Want: plantest.Create(), Check: exampletest.StoredAsPlanned("tags")},
				change,
			}})
			if got := strings.Join(api.tags, ","); got != tc.sent {
				t.Errorf("the API received %q, want %q", got, tc.sent)
			}
		})
	}
	onBoth(t, "unknown on create", pattern, helper, func(t *testing.T, build func(*sortingAPI) *schema.Resource) {
		plantest.Run(t, plantest.Case{Resource: build(new(sortingAPI)), Steps: []plantest.Step{
			{Config: `tags = [unknown("b"), "a"]`, Want: plantest.Create()},
			{Config: `tags = ["a", "b"]`, Want: same},
		}})
	})
	onBoth(t, "nulls in state", pattern, helper, func(t *testing.T, build func(*sortingAPI) *schema.Resource) {
		plantest.Run(t, plantest.Case{Resource: build(new(sortingAPI)), Steps: []plantest.Step{
			{State: `{"tags": null}`, Config: `tags = ["b", "a"]`, PlanOnly: true, Want: update},
			{State: `{"tags": ["a", null]}`, Config: `tags = ["b", "a"]`, PlanOnly: true, Want: update},
		}})
	})
}
