package patterns

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// UnorderedList is a resource whose API returns a list of strings in any order.
// Its Read must call [SetTags].
//
// The library's diffsuppress.IgnoreOrder also works on nested lists and blocks, and stays fast on long lists.
func UnorderedList() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"tags": {
			Type:             schema.TypeList,
			Optional:         true,
			Elem:             &schema.Schema{Type: schema.TypeString},
			DiffSuppressFunc: sameInAnyOrder,
		},
	}}
}

// sameInAnyOrder is for a top-level list of strings. The SDK calls it for each
// changed index, such as "tags.2". It gives the same answer for all of them,
// because suppressing only some would corrupt the list.
//
// It reads raw values because d.GetChange shows a deleted argument as unchanged,
// and an unknown element as "".
func sameInAnyOrder(key, _, _ string, d *schema.ResourceData) bool {
	state, plan := d.GetRawState(), d.GetRawPlan()
	if state.IsNull() || plan.IsNull() {
		return false // the resource is being created
	}
	name, _, _ := strings.Cut(key, ".")
	before, after := state.GetAttr(name), plan.GetAttr(name)
	if before.IsNull() || after.IsNull() || !after.IsWhollyKnown() {
		return false
	}
	return slices.Equal(sortedStrings(before), sortedStrings(after))
}

func sortedStrings(list cty.Value) []string {
	texts := make([]string, list.LengthInt())
	for i, element := range list.AsValueSlice() {
		if !element.IsNull() {
			texts[i] = element.AsString()
		}
	}
	slices.Sort(texts)
	return texts
}

// SetTags stores the tags that the API returned, unless only their order differs.
// Otherwise a refresh would reorder the list, and change whatever refers to it.
func SetTags(d *schema.ResourceData, remote []string) error {
	var current []string
	for _, element := range d.Get("tags").([]any) {
		tag, _ := element.(string) // the SDK gives nil for ""
		current = append(current, tag)
	}
	if slices.Equal(slices.Sorted(slices.Values(current)), slices.Sorted(slices.Values(remote))) {
		return d.Set("tags", current)
	}
	return d.Set("tags", remote)
}
