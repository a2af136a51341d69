package fwequiv_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/fwequiv"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

// The texts look like the syntax of the keys that pair elements up.
func TestOnlyAReorderingOrRespellingIsKept(t *testing.T) {
	t.Parallel()
	inner := types.ListType{ElemType: types.StringType}
	object := types.ObjectType{AttrTypes: map[string]attr.Type{"words": inner}}
	value := func(groups [][]string) types.List {
		items := []attr.Value{}
		for _, words := range groups {
			list, _ := types.ListValueFrom(t.Context(), types.StringType, append([]string{}, words...))
			items = append(items, types.ObjectValueMust(object.AttrTypes, map[string]attr.Value{"words": list}))
		}
		return types.ListValueMust(object, items)
	}
	meaning := func(groups [][]string) (texts []string) {
		for _, words := range groups {
			texts = append(texts, strings.ToLower(fmt.Sprintf("%q", words)))
		}
		return slices.Sorted(slices.Values(texts))
	}
	m := fwequiv.RequiresReplace(fwequiv.IgnoreOrder(fwequiv.Fields(fields{"words": fold})))
	lists := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "A", "a,1=a", ""}), 0, 2), 0, 3)

	rapid.Check(t, func(rt *rapid.T) {
		prior := lists.Draw(rt, "prior")
		config := rapid.OneOf(lists, rapid.Permutation(prior)).Draw(rt, "config")
		var resp planmodifier.ListResponse
		m.PlanModifyList(t.Context(), planmodifier.ListRequest{
			State:       tfsdk.State{Raw: tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})},
			ConfigValue: value(config), PlanValue: value(config), StateValue: value(prior),
		}, &resp)

		want, same := config, slices.Equal(meaning(prior), meaning(config))
		if same {
			want = prior
		}
		if !resp.PlanValue.Equal(value(want)) || resp.RequiresReplace == same {
			rt.Fatalf("planned %s, replacing: %t", resp.PlanValue, resp.RequiresReplace)
		}
	})
}
