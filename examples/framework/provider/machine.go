package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

// One rule decides for both the plan and Update, so the two cannot disagree.
var reinstall = rule.Reinstall{
	Enabled: "reinstall.enabled",
	On:      []string{"operating_system", "user_data", "custom_data"},
	Also: map[string]rule.Condition{
		"ipxe_script_url": rule.Equals("reinstall.on_ipxe_change", true),
	},
	Allowed:   "allow_changes",
	Recompute: []string{"installs"},
}

func machineSchema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       idAttribute,
		"hostname": schema.StringAttribute{Required: true},

		// No RequiresReplace on these three: it would overrule the flag.
		"operating_system": schema.StringAttribute{Required: true},
		"user_data":        schema.StringAttribute{Optional: true},
		"custom_data":      schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{fwequiv.By(equiv.JSON)}},

		"ipxe_script_url": schema.StringAttribute{Optional: true},
		"installs":        schema.Int64Attribute{Computed: true},

		"reinstall": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"enabled":        schema.BoolAttribute{Optional: true},
			"on_ipxe_change": schema.BoolAttribute{Optional: true},
		}},
		"allow_changes": schema.ListAttribute{
			Optional:    true,
			ElementType: types.StringType,
			Description: "Attributes that may change with neither a reinstall nor a replacement.",
		},
	}}
}

type machine struct {
	ID              types.String `tfsdk:"id"`
	Hostname        types.String `tfsdk:"hostname"`
	OperatingSystem types.String `tfsdk:"operating_system"`
	UserData        types.String `tfsdk:"user_data"`
	CustomData      types.String `tfsdk:"custom_data"`
	IPXEScriptURL   types.String `tfsdk:"ipxe_script_url"`
	Installs        types.Int64  `tfsdk:"installs"`
	Reinstall       types.Object `tfsdk:"reinstall"`
	AllowChanges    types.List   `tfsdk:"allow_changes"`
}

func (m machine) request() cloud.Machine {
	return cloud.Machine{
		Hostname:        m.Hostname.ValueString(),
		OperatingSystem: m.OperatingSystem.ValueString(),
		UserData:        m.UserData.ValueString(),
		CustomData:      m.CustomData.ValueString(),
		IPXEScriptURL:   m.IPXEScriptURL.ValueString(),
	}
}

func newMachine(api *cloud.Client) resource.Resource {
	return fwequiv.Attach(crud[machine]{
		name:   "machine",
		schema: machineSchema,
		create: func(ctx context.Context, c change[machine]) (string, error) {
			return api.CreateMachine(ctx, c.plan.request())
		},
		read: func(ctx context.Context, id string, m *machine) error {
			found, err := api.Machine(ctx, id)
			m.Hostname = types.StringValue(found.Hostname)
			m.OperatingSystem = types.StringValue(found.OperatingSystem)
			m.UserData = types.StringValue(found.UserData)
			m.CustomData = types.StringValue(found.CustomData)
			m.IPXEScriptURL = types.StringValue(found.IPXEScriptURL)
			m.Installs = types.Int64Value(int64(found.Installs))
			return err
		},
		update: func(ctx context.Context, id string, c change[machine]) error {
			if fwequiv.ReinstallNeeded(ctx, reinstall) {
				return api.ReinstallMachine(ctx, id, c.plan.request())
			}
			return api.UpdateMachine(ctx, id, c.plan.request())
		},
		delete: api.DeleteMachine,
	}, reinstall, fwequiv.NullEqualsEmpty())
}
