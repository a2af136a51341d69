package fwtest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

type client struct{ quota int }

// disk refuses to plan without quota.
type disk struct {
	resource.Resource
	client *client
}

func NewDiskResource() resource.Resource {
	return &disk{Resource: fwtest.Stub(schema.Schema{Attributes: map[string]schema.Attribute{"size": schema.Int64Attribute{Required: true}}})}
}

func (d *disk) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	d.client, _ = req.ProviderData.(*client)
}

func (d *disk) ModifyPlan(_ context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if d.client == nil || d.client.quota == 0 {
		resp.Diagnostics.AddError("No quota", "")
	}
}

func TestDisk(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Server(NewDiskResource, fwtest.ProviderData(&client{quota: 1})),
		Steps: []plantest.Step{
			{Config: `size = 10`, Want: plantest.Create()},
			{Config: `size = 20`, Want: plantest.Update("size")},
		},
	})
}

func TestProviderDataReachesACaseThatOnlyPlans(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		options []fwtest.Option
		want    plantest.Outcome
	}{
		{nil, plantest.Error("No quota")},
		{[]fwtest.Option{fwtest.ProviderData(&client{quota: 1})}, plantest.Create()},
	} {
		plantest.Run(t, plantest.Case{
			Server6: fwtest.Server(NewDiskResource, c.options...),
			Steps:   []plantest.Step{{Config: `size = 1`, PlanOnly: true, Want: c.want}},
		})
	}
}

func TestWhatAStubStores(t *testing.T) {
	t.Parallel()
	stores := func(id string) func(testing.TB, plantest.Result) {
		return func(t testing.TB, r plantest.Result) {
			for name, want := range map[string]cty.Value{
				"id": cty.StringVal(id), "text": cty.StringVal(""), "number": cty.Zero, "flag": cty.False,
				"list": cty.ListValEmpty(cty.String), "map": cty.MapValEmpty(cty.String), "any": cty.NullVal(cty.DynamicPseudoType),
			} {
				if got := r.State.GetAttr(name); !got.RawEquals(want) {
					t.Errorf("%s is %#v, want %#v", name, got, want)
				}
			}
		}
	}
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Schema(schema.Schema{Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"note": schema.StringAttribute{Optional: true},
			"id":   schema.StringAttribute{Computed: true}, "text": schema.StringAttribute{Computed: true},
			"number": schema.Int64Attribute{Computed: true}, "flag": schema.BoolAttribute{Computed: true},
			"list": schema.ListAttribute{Computed: true, ElementType: types.StringType},
			"map":  schema.MapAttribute{Computed: true, ElementType: types.StringType},
			"any":  schema.DynamicAttribute{Computed: true},
		}}),
		Steps: []plantest.Step{
			{Want: plantest.Create(), Check: stores("id-1")},
			{Config: `note = "a"`, Want: plantest.Update("note"), Check: stores("id-1")},
			{Config: `name = "a"`, Want: plantest.Replace("name"), Check: stores("id-2")},
			{Import: "mine", Config: `note = "a"`, Want: plantest.Update("note"), Check: stores("mine")},
		},
	})
}

func ExampleSchema() {
	server := fwtest.Schema(schema.Schema{Attributes: map[string]schema.Attribute{
		"network": schema.SingleNestedAttribute{Required: true, Attributes: map[string]schema.Attribute{
			"name":     schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"password": schema.StringAttribute{Optional: true, Sensitive: true},
		}},
	}})
	// In a test, call plantest.Run.
	results, err := plantest.Play(context.Background(), plantest.Case{
		Server6: server,
		Steps: []plantest.Step{
			{Config: `network = { name = "a" }`, Want: plantest.Create()},
			{Config: `network = { name = "b", password = "secret" }`, Want: plantest.Replace("network.name")},
		},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(results[1].Plan)
	// Output:
	//   # test_resource.test must be replaced
	// -/+ resource "test_resource" "test" {
	//       ~ network = {
	//           ~ name     = "a" -> "b" # forces replacement
	//           + password = (sensitive value)
	//         }
	//     }
}
