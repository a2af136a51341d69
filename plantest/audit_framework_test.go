package plantest_test

import (
	"context"
	"net"
	"strings"
	"testing"

	fwattr "github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fw "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

type (
	fwFields     = map[string]fw.Attribute
	planRequest  = resource.ModifyPlanRequest
	planResponse = resource.ModifyPlanResponse
)

// audited is a framework resource with the hooks of one case.
type audited struct {
	resource.Resource
	modify  func(r *audited, ctx context.Context, req planRequest, resp *planResponse)
	upgrade func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse)
	schema  fw.Schema
	api     *quotaClient
}

func (r *audited) ModifyPlan(ctx context.Context, req planRequest, resp *planResponse) {
	if r.modify != nil {
		r.modify(r, ctx, req, resp)
	}
}

func (r *audited) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {PriorSchema: &r.schema, StateUpgrader: r.upgrade}}
}

func (r audited) serving(s fw.Schema) (plantest.Auditor, plantest.Case) {
	server := fwtest.Server(func() resource.Resource {
		fresh := r
		fresh.Resource, fresh.schema = fwtest.Stub(s), s
		return &fresh
	})
	return plantest.Auditor{Server6: server}, plantest.Case{Server6: server}
}

// onString is a validator or a plan modifier of a string.
type onString struct {
	validate func(validator.StringRequest) (refusal string)
	modify   func(planmodifier.StringRequest) types.String
}

func (onString) Description(context.Context) string         { return "" }
func (onString) MarkdownDescription(context.Context) string { return "" }

func (f onString) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if refusal := f.validate(req); refusal != "" {
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid value", refusal)
	}
}

func (f onString) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = f.modify(req)
}

func validated(validate func(v types.String) string) fw.StringAttribute {
	check := onString{validate: func(req validator.StringRequest) string { return validate(req.ConfigValue) }}
	return fw.StringAttribute{Required: true, Validators: []validator.String{check}}
}

func TestAuditOfFrameworkSchemas(t *testing.T) {
	t.Parallel()
	keep, replace := stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()
	name, note := fw.StringAttribute{Required: true}, fw.StringAttribute{Optional: true}
	output := func(m ...planmodifier.String) fw.StringAttribute {
		return fw.StringAttribute{Computed: true, PlanModifiers: m}
	}
	either := func(m ...planmodifier.String) fw.StringAttribute {
		return fw.StringAttribute{Optional: true, Computed: true, PlanModifiers: m}
	}
	list := func(f fwFields) fw.Attribute {
		return fw.ListNestedAttribute{Optional: true, NestedObject: fw.NestedAttributeObject{Attributes: f}}
	}
	set := func(f fwFields) fw.Attribute {
		return fw.SetNestedAttribute{Optional: true, NestedObject: fw.NestedAttributeObject{Attributes: f}}
	}
	anyCase := onString{modify: func(req planmodifier.StringRequest) types.String {
		if !req.ConfigValue.IsNull() && !req.StateValue.IsNull() && !req.PlanValue.IsUnknown() && strings.EqualFold(req.StateValue.ValueString(), req.PlanValue.ValueString()) {
			return req.StateValue
		}
		return req.PlanValue
	}}
	// UseStateForUnknown does one or the other in a new element, by the framework's version.
	stored := func(evenNull bool) onString {
		return onString{modify: func(req planmodifier.StringRequest) types.String {
			if req.State.Raw.IsNull() || req.StateValue.IsNull() && !evenNull {
				return req.PlanValue
			}
			return req.StateValue
		}}
	}
	lower := onString{modify: func(req planmodifier.StringRequest) types.String {
		if req.PlanValue.IsUnknown() || req.PlanValue.IsNull() {
			return req.PlanValue
		}
		return types.StringValue(strings.ToLower(req.PlanValue.ValueString()))
	}}
	tier := func(v types.String) string {
		if v.ValueString() != "gold" && v.ValueString() != "silver" {
			return `must be one of ["gold" "silver"]`
		}
		return ""
	}
	enabled := fw.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)}

	for _, c := range []struct {
		reason   string
		fields   fwFields
		expected []string
	}{
		{"a computed argument replaces", fwFields{"note": note, "zone": either(replace)}, at("zone", plantest.ReplacesForAnother)},
		{"a read-only attribute replaces", fwFields{"note": note, "id": output(replace)}, at("id", plantest.ReplacesForAnother)},
		{reason: "the stored value is kept first", fields: fwFields{"note": note, "zone": either(keep, replace)}},
		{reason: "the stored value is kept, though the generated one is null", fields: fwFields{
			"note": note, "options": fw.SingleNestedAttribute{Optional: true, Computed: true, Attributes: fwFields{"enabled": enabled}},
			"zones": fw.ListAttribute{Optional: true, Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{
				listplanmodifier.UseStateForUnknown(), listplanmodifier.RequiresReplace(),
			}},
		}},
		{reason: "only if configured", fields: fwFields{"note": note, "zone": either(stringplanmodifier.RequiresReplaceIfConfigured())}},

		{"case updates", fwFields{"x": either(anyCase), "etag": output()}, at("x", plantest.RespellingUpdates)},
		{"case replaces", fwFields{"x": either(anyCase), "zone": either(replace)}, append(at("x", plantest.RespellingReplaces), at("zone", plantest.ReplacesForAnother)...)},
		{reason: "case, with the rest kept", fields: fwFields{"x": either(anyCase), "etag": output(keep)}},

		{"an id by index", fwFields{"rules": list(fwFields{"name": name, "id": output(stored(false))})}, at("rules.*.id", plantest.ComputedMoves)},
		{"a null id", fwFields{"rules": list(fwFields{"name": name, "id": output(stored(true))})}, at("rules.*.id", plantest.ComputedMoves, plantest.ComputedIsNull)},
		{"a null id in a new object", fwFields{"net": fw.SingleNestedAttribute{Optional: true, Attributes: fwFields{"name": name, "id": output(stored(true))}}}, at("net.id", plantest.ComputedIsNull)},
		{"a null id in a map", fwFields{"nets": fw.MapNestedAttribute{Required: true, NestedObject: fw.NestedAttributeObject{Attributes: fwFields{"name": name, "id": output(stored(true))}}}}, at("nets.*.id", plantest.ComputedIsNull)},
		{reason: "a computed single object is configured", fields: fwFields{"net": fw.SingleNestedAttribute{
			Optional: true, Computed: true, Attributes: fwFields{"note": note, "id": output(stored(false))},
		}}},
		{reason: "an unknown id", fields: fwFields{"rules": list(fwFields{"name": name, "id": output()}), "hosts": set(fwFields{"name": name, "id": output()})}},
		{reason: "a default in a list", fields: fwFields{"rules": list(fwFields{"name": name, "enabled": enabled})}},
		{"a default in a set", fwFields{"rules": set(fwFields{"name": name, "enabled": enabled, "id": output()})}, at("rules", plantest.AlwaysUpdates)},

		{"a modifier rewrites the config", fwFields{"x": either(lower)}, at("x", plantest.InvalidPlan)},
		{"a validator reads an unknown as empty", fwFields{"tier": validated(tier)}, at("tier", plantest.RefusesUnknown)},
		{reason: "a validator waits for the value", fields: fwFields{"tier": validated(func(v types.String) string {
			if v.IsUnknown() {
				return ""
			}
			return tier(v)
		})}},
		{reason: "every kind of attribute", fields: fwFields{
			"any": fw.DynamicAttribute{Optional: true}, "got": fw.DynamicAttribute{Computed: true}, "ratio": fw.Float64Attribute{Required: true},
			"grid":   fw.ListAttribute{Optional: true, ElementType: types.ListType{ElemType: types.Int64Type}},
			"tags":   fw.MapAttribute{Optional: true, Computed: true, ElementType: types.StringType},
			"pairs":  fw.SetAttribute{Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]fwattr.Type{"a": types.StringType, "b": types.BoolType}}},
			"secret": fw.StringAttribute{Optional: true, WriteOnly: true},
			"status": fw.SingleNestedAttribute{Computed: true, Attributes: fwFields{"code": output()}},
			"loose":  fw.SingleNestedAttribute{Optional: true, Attributes: fwFields{"any": fw.DynamicAttribute{Optional: true}}},
		}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			auditor, replay := audited{}.serving(fw.Schema{Attributes: c.fields})
			checkReport(t, auditor, replay, c.expected)
		})
	}
}

type bootModel struct {
	Image types.String `tfsdk:"image"`
}

var bootSchema = fw.Schema{
	Version:    1,
	Attributes: fwFields{"names": fw.ListAttribute{Optional: true, ElementType: types.StringType}},
	Blocks:     map[string]fw.Block{"boot": fw.SingleNestedBlock{Attributes: fwFields{"image": fw.StringAttribute{Optional: true}}}},
}

func keepState(_ context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
	resp.State.Raw = req.State.Raw
}

func TestAuditOfFrameworkHooks(t *testing.T) {
	t.Parallel()
	type model struct {
		Names types.List `tfsdk:"names"`
		Boot  *bootModel `tfsdk:"boot"`
	}
	for _, c := range []struct {
		reason   string
		hooks    audited
		expected []string
	}{
		{"an absent block", audited{modify: func(_ *audited, ctx context.Context, req planRequest, _ *planResponse) {
			var plan model
			if !req.Plan.Get(ctx, &plan).HasError() {
				_ = plan.Boot.Image.ValueString()
			}
		}}, at("boot", panics)},
		{"a destroy panics", audited{modify: func(_ *audited, ctx context.Context, req planRequest, _ *planResponse) {
			var plan *model
			req.Plan.Get(ctx, &plan)
			_ = plan.Names.String()
		}}, at("", panics)},
		{"a field of an absent block, by its name", audited{modify: func(_ *audited, ctx context.Context, req planRequest, _ *planResponse) {
			var boot types.Object
			if req.Plan.GetAttribute(ctx, path.Root("boot"), &boot); !req.Plan.Raw.IsNull() {
				_ = boot.Attributes()["image"].(types.String)
			}
		}}, at("boot", panics)},
		{"a destroy fails to convert", audited{modify: func(_ *audited, ctx context.Context, req planRequest, resp *planResponse) {
			resp.Diagnostics = req.Plan.Get(ctx, &model{})
		}}, at("", plantest.HookFails)},
		{"an unknown fails to convert", audited{modify: func(_ *audited, ctx context.Context, req planRequest, resp *planResponse) {
			var names []string
			resp.Diagnostics = req.Plan.GetAttribute(ctx, path.Root("names"), &names)
		}}, at("names", plantest.RefusesUnknown)},
		{"an upgrader, on an absent block", audited{upgrade: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var old model
			req.State.Get(ctx, &old)
			_ = old.Boot.Image.ValueString()
			keepState(ctx, req, resp)
		}}, at("", panics)},
		{"an upgrader, on a null in a block", audited{upgrade: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var old struct {
				Names types.List `tfsdk:"names"`
				Boot  *struct {
					Image string `tfsdk:"image"`
				} `tfsdk:"boot"`
			}
			resp.Diagnostics = req.State.Get(ctx, &old)
			keepState(ctx, req, resp)
		}}, at("", plantest.HookFails)},

		{reason: "all of them allowed for", hooks: audited{upgrade: keepState, modify: func(_ *audited, ctx context.Context, req planRequest, resp *planResponse) {
			var plan *model
			if resp.Diagnostics = req.Plan.Get(ctx, &plan); plan != nil && plan.Boot != nil {
				_ = plan.Boot.Image.ValueString()
			}
		}}},
		{reason: "an upgrader that no generated state suits", hooks: audited{upgrade: func(_ context.Context, req resource.UpgradeStateRequest, _ *resource.UpgradeStateResponse) {
			_ = strings.Split(req.State.Raw.String(), "|")[1]
		}}},
		{reason: "a destroy that is refused on purpose", hooks: audited{modify: func(_ *audited, _ context.Context, req planRequest, resp *planResponse) {
			if req.Plan.Raw.IsNull() {
				resp.Diagnostics.AddError("Protected", "Turn off deletion protection first.")
			}
		}}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			if c.hooks.upgrade == nil {
				c.hooks.upgrade = keepState
			}
			auditor, replay := c.hooks.serving(bootSchema)
			checkReport(t, auditor, replay, c.expected)
		})
	}
}

func TestAudit_PlaceholderForCustomType(t *testing.T) {
	t.Parallel()
	auditor, replay := audited{modify: func(_ *audited, ctx context.Context, req planRequest, resp *planResponse) {
		var address types.String
		if req.State.GetAttribute(ctx, path.Root("address"), &address); !address.IsNull() && net.ParseIP(address.ValueString()) == nil {
			resp.Diagnostics.AddAttributeError(path.Root("address"), "Invalid address", "")
		}
	}}.serving(fw.Schema{Attributes: fwFields{"name": fw.StringAttribute{Required: true}, "address": fw.StringAttribute{Computed: true}}})
	checkReport(t, auditor, replay, nil)
}

func TestAudit_FrameworkWithoutClient(t *testing.T) {
	t.Parallel()
	for reason, modify := range map[string]func(*audited, context.Context, planRequest, *planResponse){
		"always": func(r *audited, _ context.Context, _ planRequest, _ *planResponse) { r.api.allows(1) },
		"an error": func(_ *audited, _ context.Context, _ planRequest, resp *planResponse) {
			resp.Diagnostics.AddError("Unconfigured provider", "")
		},
		"for an absent block": func(r *audited, ctx context.Context, req planRequest, resp *planResponse) {
			var boot *bootModel
			if req.Plan.GetAttribute(ctx, path.Root("boot"), &boot); boot == nil {
				resp.Diagnostics.AddWarning("Default", strings.Repeat("x", r.api.limit))
			}
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			auditor, _ := audited{modify: modify, upgrade: keepState}.serving(bootSchema)
			if report := reportOf(t, auditor); len(report.Findings) > 0 || !strings.Contains(report.Summary(), "needs the provider's client") {
				t.Errorf("got %v", report)
			}
		})
	}
}
