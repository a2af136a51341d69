package fwequiv_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
)

// Terraform would ignore the request, but an author's ModifyPlan may read it.
func TestNothingIsReplacedOnCreate(t *testing.T) {
	t.Parallel()
	value := types.StringValue("a")
	var resp planmodifier.StringResponse
	fwequiv.RequiresReplace(fold).PlanModifyString(t.Context(), planmodifier.StringRequest{ConfigValue: value, PlanValue: value}, &resp)
	if resp.RequiresReplace || !resp.PlanValue.Equal(value) {
		t.Errorf("got %+v", resp)
	}
}

func TestKeepComputedLeavesAReplacementAlone(t *testing.T) {
	t.Parallel()
	withID := func(id any) tftypes.Value {
		object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"id": tftypes.String}}
		return tftypes.NewValue(object, map[string]tftypes.Value{"id": tftypes.NewValue(tftypes.String, id)})
	}
	req := resource.ModifyPlanRequest{Config: tfsdk.Config{Raw: withID(nil)}, State: tfsdk.State{Raw: withID("1")}}
	for _, replace := range []path.Paths{nil, {path.Root("id")}} {
		resp := resource.ModifyPlanResponse{Plan: tfsdk.Plan{Raw: withID(tftypes.UnknownValue)}, RequiresReplace: replace}
		if fwequiv.KeepComputed(req, &resp); resp.Plan.Raw.IsFullyKnown() != (replace == nil) {
			t.Errorf("replacing %v, the plan is %v", replace, resp.Plan.Raw)
		}
	}
}
