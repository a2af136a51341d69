package fwequiv_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func ExampleBy() {
	policy := schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{fwequiv.By(equiv.JSON)},
	}

	// Any state that is not null says that the resource exists.
	existing := tfsdk.State{Raw: tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})}
	prior, config := types.StringValue(`[1,2]`), types.StringValue(`[ 1, 2 ]`)
	var resp planmodifier.StringResponse
	policy.PlanModifiers[0].PlanModifyString(context.Background(),
		planmodifier.StringRequest{State: existing, StateValue: prior, ConfigValue: config, PlanValue: config}, &resp)
	fmt.Println(resp.PlanValue.ValueString())
	// Output: [1,2]
}

func ExampleStringType() {
	ctx := context.Background()
	remote, _ := fwequiv.StringType(equiv.FoldCase).ValueFromString(ctx, types.StringValue("web"))
	for _, prior := range []fwequiv.String{fwequiv.StringValue("Web"), fwequiv.StringValue("db"), {}} {
		same, _ := remote.(fwequiv.String).StringSemanticEquals(ctx, prior)
		fmt.Println(prior, same)
	}
	// Output:
	// "Web" true
	// "db" false
	// <null> false
}

func ExampleFields() {
	grant := fwequiv.Fields(map[string]fwequiv.Modifier{
		"group": fwequiv.By(equiv.FoldCase),
		"roles": fwequiv.IgnoreOrder(fwequiv.By(equiv.Exact)),
	})
	modifiers := []planmodifier.List{fwequiv.RequiresReplace(fwequiv.IgnoreOrder(grant))}

	fmt.Println(modifiers[0].MarkdownDescription(context.Background()))
	// Output: An equivalent value, in any order, is not a change. Any other change replaces the resource.
}

func ExampleIgnoreOrder() {
	tags := func(a, b string) types.List {
		return types.ListValueMust(types.StringType, []attr.Value{types.StringValue(a), types.StringValue(b)})
	}
	// Any state that is not null says that the resource exists.
	existing := tfsdk.State{Raw: tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})}
	for _, config := range []types.List{tags("db", "web"), tags("eu", "web")} {
		var resp planmodifier.ListResponse
		fwequiv.IgnoreOrder(fwequiv.By(equiv.Exact)).PlanModifyList(context.Background(),
			planmodifier.ListRequest{State: existing, StateValue: tags("web", "db"), ConfigValue: config, PlanValue: config}, &resp)
		fmt.Println(resp.PlanValue)
	}
	// Output:
	// ["web","db"]
	// ["eu","web"]
}

func ExampleStateUpgraders() {
	upgraders := fwequiv.StateUpgraders(statemigrate.JSON(
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.Move("title", "name")}},
	), nil)

	resp := resource.UpgradeStateResponse{State: tfsdk.State{Schema: schema.Schema{
		Version:    1,
		Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}},
	}}}
	req := resource.UpgradeStateRequest{RawState: &tfprotov6.RawState{JSON: []byte(`{"title": "web"}`)}}
	upgraders[0].StateUpgrader(context.Background(), req, &resp)
	fmt.Println(resp.State.Raw)
	// Output: tftypes.Object["name":tftypes.String]<"name":tftypes.String<"web">>
}

func ExampleKeepComputed() {
	thing := func(name, id any) tftypes.Value {
		object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String, "id": tftypes.String}}
		return tftypes.NewValue(object, map[string]tftypes.Value{"name": tftypes.NewValue(tftypes.String, name), "id": tftypes.NewValue(tftypes.String, id)})
	}
	// The framework gives these to ModifyPlan, after the modifiers have run.
	for _, name := range []string{"web", "db"} {
		req := resource.ModifyPlanRequest{Config: tfsdk.Config{Raw: thing(name, nil)}, State: tfsdk.State{Raw: thing("web", "i-1")}}
		resp := resource.ModifyPlanResponse{Plan: tfsdk.Plan{Raw: thing(name, tftypes.UnknownValue)}}
		fwequiv.KeepComputed(req, &resp)
		fmt.Println(name, "is an empty plan:", resp.Plan.Raw.Equal(req.State.Raw))
	}
	// Output:
	// web is an empty plan: true
	// db is an empty plan: false
}
