package fwequiv

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfschemakit/tfschemakit/internal/fw"
)

// Description describes the modifier in plain text.
func (m Modifier) Description(context.Context) string {
	text := "An equivalent value is not a change."
	if m.hasPart(ignoreOrderName) {
		text = "An equivalent value, in any order, is not a change."
	}
	if m.getHelper().RequiresReplace {
		text += " Any other change replaces the resource."
	}
	return text
}

// MarkdownDescription describes the modifier in Markdown.
func (m Modifier) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }

// PlanModifyString implements [planmodifier.String].
func (m Modifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyBool implements [planmodifier.Bool].
func (m Modifier) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyNumber implements [planmodifier.Number].
func (m Modifier) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyInt32 implements [planmodifier.Int32].
func (m Modifier) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyInt64 implements [planmodifier.Int64].
func (m Modifier) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyFloat32 implements [planmodifier.Float32].
func (m Modifier) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyFloat64 implements [planmodifier.Float64].
func (m Modifier) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyList implements [planmodifier.List].
func (m Modifier) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifySet implements [planmodifier.Set].
func (m Modifier) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyMap implements [planmodifier.Map].
func (m Modifier) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyObject implements [planmodifier.Object].
func (m Modifier) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

// PlanModifyDynamic implements [planmodifier.Dynamic].
func (m Modifier) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	resp.PlanValue, resp.RequiresReplace = modify(ctx, m, req.Config, req.State, req.Path, req.ConfigValue, req.PlanValue, req.StateValue, &resp.Diagnostics)
}

func modify[V attr.Value](ctx context.Context, m Modifier, wholeConfig tfsdk.Config, state tfsdk.State, at path.Path, config, plan, prior V, diags *diag.Diagnostics) (V, bool) {
	planned, replace := m.getHelper().Modify(ctx, fw.Request{Config: wholeConfig, State: state, Path: at, ConfigValue: config, PlanValue: plan, StateValue: prior}, diags)
	return planned.(V), replace
}
