package fwequiv

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfschemakit/tfschemakit/internal/fw"
)

// KeepComputed makes the plan empty if its only changes are computed values that
// have become unknown. Call it from ModifyPlan in a resource without [Attach].
// Under Attach, with any modifier or rule, it does nothing.
//
// The framework marks computed values unknown as soon as the config differs from
// the prior state, before a [Modifier] can find the two semantically equal.
// UseStateForUnknown would preserve them in a real update too, which is wrong
// for a value such as a revision. KeepComputed leaves a real update unchanged.
//
// It cannot tell why a value is unknown. If your own code marks one to force an
// update, run that code after this call.
func KeepComputed(req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if len(resp.RequiresReplace) == 0 && fw.HasOnlyComputedChanges(context.Background(), req, resp.Plan.Raw) {
		resp.Plan.Raw = req.State.Raw
	}
}
