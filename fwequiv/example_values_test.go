package fwequiv_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// printActions runs steps on a provider that has the resource r, and prints each step's action.
func printActions(r resource.Resource, providerData any, steps ...plantest.Step) {
	server := fwtest.Server(func() resource.Resource { return r }, fwtest.ProviderData(providerData))
	results, err := plantest.Play(context.Background(), plantest.Case{Server6: server, Steps: steps})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
}

func ExampleNullEqualsEmpty() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Computed: true},
		"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s), fwequiv.NullEqualsEmpty()), nil,
		plantest.Step{PlanOnly: true, State: `{"zones": null}`, Config: `zones = []`},
		plantest.Step{PlanOnly: true, Config: `zones = ["a"]`},
	)
	// Output:
	// update
	// replace
}

// An empty allow list admits nothing, and a null one admits everything.
func ExampleNullIsDistinct() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"allow_list": schema.ListAttribute{
			Optional:      true,
			ElementType:   types.StringType,
			PlanModifiers: []planmodifier.List{fwequiv.NullIsDistinct(), listplanmodifier.RequiresReplace()},
		},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s), fwequiv.NullEqualsEmpty()), nil,
		plantest.Step{PlanOnly: true, State: `{"allow_list": null}`, Config: `allow_list = []`},
	)
	// Output: replace
}

// SDKv2 stored 0 for the omitted argument.
func ExampleNullEqualsZero() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"iops": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()}},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s), fwequiv.NullEqualsZero()), nil,
		plantest.Step{PlanOnly: true, State: `{"iops": 0}`, Config: `iops = null`},
		plantest.Step{PlanOnly: true, Config: `iops = 3000`},
	)
	// Output:
	// update
	// replace
}

func ExampleResetOnRemoval() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"tier": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{fwequiv.ResetOnRemoval()}},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s)), nil,
		plantest.Step{State: `{"tier": "chosen by the server"}`, Config: `tier = null`},
		plantest.Step{Config: `tier = "gold"`},
		plantest.Step{Config: `tier = null`},
	)
	// Output:
	// no change
	// update
	// update
}

// groupWithOtherMember is a resource whose API also returns a member that another resource has added.
type groupWithOtherMember struct{ resource.Resource }

func (groupWithOtherMember) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("members"), []string{"ada", "bot"})...)
}

func ExampleIgnoreUnconfigured() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":      schema.StringAttribute{Computed: true},
		"members": schema.SetAttribute{Required: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{fwequiv.IgnoreUnconfigured()}},
	}}
	printActions(fwequiv.Attach(groupWithOtherMember{fwtest.Stub(s)}), nil,
		plantest.Step{State: `{"members": ["ada"]}`, Config: `members = ["ada"]`},
		plantest.Step{Config: `members = []`},
	)
	// Output:
	// no change
	// update
}

func ExampleIgnoreProviderKeys() {
	type providerData struct{ ignoredPrefix string }
	ignoreTags := fwequiv.IgnoreProviderKeys(func(meta any, key string) bool {
		return strings.HasPrefix(key, meta.(providerData).ignoredPrefix)
	})
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"tags": schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{ignoreTags}},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s)), providerData{ignoredPrefix: "cost/"},
		plantest.Step{PlanOnly: true, State: `{"tags": {"team": "a", "cost/center": "7"}}`, Config: `tags = {team = "a"}`},
	)
	// Output: no change
}

func ExampleBy_number() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"rate": schema.Float64Attribute{Required: true, PlanModifiers: []planmodifier.Float64{fwequiv.By(equiv.Float32)}},
	}}
	printActions(fwequiv.Attach(fwtest.Stub(s)), nil,
		plantest.Step{PlanOnly: true, State: `{"rate": 0.0010000000474974513}`, Config: `rate = 0.001`},
		plantest.Step{PlanOnly: true, Config: `rate = 0.002`},
	)
	// Output:
	// no change
	// update
}
