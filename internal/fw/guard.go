package fw

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// guard stands in the served schema for a plan modifier. It forwards the
// framework's request unchanged, unless the top-level attribute is deferred.
type guard struct {
	planmodifier.Describer // the modifier
	attached               *attached
}

// sentinel is the modifier of one extra guard, which records that ModifyPlan has yet to run.
type sentinel struct{}

func (sentinel) Description(context.Context) string {
	return "Checks that fwequiv.Attach plans the resource."
}

func (s sentinel) MarkdownDescription(ctx context.Context) string { return s.Description(ctx) }

// shouldForward reports whether the framework is to call the modifier. req is
// a pointer to a request of package planmodifier, and resp to its response.
func (g guard) shouldForward(ctx context.Context, req, resp any) bool {
	diags := getField(resp, "Diagnostics").Addr().Interface().(*diag.Diagnostics)
	state := getField(req, "State").Interface().(tfsdk.State)
	b := g.attached.getBinding(ctx, state.Schema, diags)
	if b == nil {
		return false
	}
	if _, isSentinel := g.Describer.(sentinel); isSentinel {
		setKey(ctx, getField(resp, "Private").Interface().(privateState), planKey, planRecord{IsBypassed: true}, diags)
		return false
	}
	n, _ := findNode(b.root, getField(req, "Path").Interface().(path.Path).Steps()[:1])
	if o := getOrigin(n); !o.isDeclared || o.isNested {
		return !o.isAlwaysDeferred && getHelper(g.Describer) == nil
	}
	config := toModelValue(ctx, n, getField(req, "ConfigValue").Interface().(attr.Value), diags)
	prior := toModelValue(ctx, n, getField(req, "StateValue").Interface().(attr.Value), diags)
	if isDeferred(n, config, prior) {
		return false
	}
	// ModifyPlan requests this replacement too, but a wrapper may hide that method.
	if helper := getHelper(g.Describer); helper != nil {
		isChanged := !model.Identical(config, prior) && !isLeftToServer(n, config)
		getField(resp, "RequiresReplace").SetBool(helper.RequiresReplace && isChanged && !state.Raw.IsNull())
		return false
	}
	return true
}

// isDeferred reports whether ModifyPlan plans the top-level attribute n, in place of the framework.
func isDeferred(n *model.Node, config, prior model.Value) bool {
	switch o := getOrigin(n); {
	case !o.isDeclared, o.isNested:
		return o.isAlwaysDeferred
	case isLeftToServer(n, config):
		// Only these declarations give an omitted attribute a value, or prevent its replacement.
		return o.isRuleTarget || n.Default != nil || n.ForceNew || applyAllConditions(n).IgnoresChanges()
	case model.Identical(config, prior):
		return false
	case n.Contains((*model.Node).IsConditional), n.Contains(canOmitRemoteValue):
		// The comparison needs other attributes, or the private state.
		return true
	}
	return new(model.View).NewChange(n, prior, config).Differs() == model.False
}

func isLeftToServer(n *model.Node, config model.Value) bool { return n.Computed && n.IsOmitted(config) }

// callGuarded calls method on the modifier of g, unless its attribute is deferred.
func callGuarded[M, Req, Resp any](ctx context.Context, g guard, method func(M, context.Context, Req, *Resp), req Req, resp *Resp) {
	if !g.shouldForward(ctx, &req, resp) {
		return
	}
	method(g.Describer.(M), ctx, req, resp)
	// The framework does not tell ModifyPlan about this replacement, and a rule may ask.
	if getField(resp, "RequiresReplace").Bool() && !getField(resp, "PlanValue").Interface().(attr.Value).Equal(getField(&req, "StateValue").Interface().(attr.Value)) {
		setKey(ctx, getField(resp, "Private").Interface().(privateState), replacedKey, true, new(diag.Diagnostics))
	}
}

func (g guard) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	callGuarded(ctx, g, planmodifier.Bool.PlanModifyBool, req, resp)
}

func (g guard) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	callGuarded(ctx, g, planmodifier.Dynamic.PlanModifyDynamic, req, resp)
}

func (g guard) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	callGuarded(ctx, g, planmodifier.Float32.PlanModifyFloat32, req, resp)
}

func (g guard) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	callGuarded(ctx, g, planmodifier.Float64.PlanModifyFloat64, req, resp)
}

func (g guard) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	callGuarded(ctx, g, planmodifier.Int32.PlanModifyInt32, req, resp)
}

func (g guard) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	callGuarded(ctx, g, planmodifier.Int64.PlanModifyInt64, req, resp)
}

func (g guard) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	callGuarded(ctx, g, planmodifier.List.PlanModifyList, req, resp)
}

func (g guard) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	callGuarded(ctx, g, planmodifier.Map.PlanModifyMap, req, resp)
}

func (g guard) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	callGuarded(ctx, g, planmodifier.Number.PlanModifyNumber, req, resp)
}

func (g guard) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	callGuarded(ctx, g, planmodifier.Object.PlanModifyObject, req, resp)
}

func (g guard) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	callGuarded(ctx, g, planmodifier.Set.PlanModifySet, req, resp)
}

func (g guard) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	callGuarded(ctx, g, planmodifier.String.PlanModifyString, req, resp)
}
