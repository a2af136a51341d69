package migration

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

// NewDatabase returns the port of [NewSDKDatabase] to the framework.
func NewDatabase() resource.Resource {
	return fwequiv.Attach(newDatabaseResource(),
		fwequiv.NullEqualsZero(),
		rule.ReplaceIfUnknown(rule.ReplaceOn(rule.CountChanged, "network")),
	)
}

// databaseResource embeds a stub in place of the CRUD methods of a real resource.
type databaseResource struct{ resource.Resource }

func newDatabaseResource() resource.Resource {
	return databaseResource{fwtest.Stub(newDatabaseSchema())}
}

// UpgradeState converts port to a number, and backup from a list to an object.
func (databaseResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return fwequiv.StateUpgraders(statemigrate.JSON(statemigrate.Version{
		WrittenBySDK: true,
		Steps:        []statemigrate.Step{statemigrate.ConvertTypes()},
	}), nil)
}

// newDatabaseSchema omits the validators for port and MaxItems, which a real port
// takes from terraform-plugin-framework-validators.
func newDatabaseSchema() schema.Schema {
	useState := stringplanmodifier.UseStateForUnknown()
	requiresReplace := stringplanmodifier.RequiresReplace()
	return schema.Schema{
		Version: 1,
		Attributes: map[string]schema.Attribute{
			"id":        schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{useState}},
			"name":      schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{requiresReplace}},
			"encrypted": schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()}},
			"tier":      schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("standard")},
			"replicas":  schema.Int64Attribute{Optional: true},
			"port":      schema.Int64Attribute{Optional: true},
			"zone": schema.StringAttribute{
				Optional: true,
				Computed: true,
				// requiresReplace comes last, or the unknown value of an omitted zone replaces the resource.
				PlanModifiers: []planmodifier.String{useState, requiresReplace},
			},
			"endpoint": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{useState}},
			"tags":     schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"labels":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
			// A framework block cannot be Computed. Terraform accepts block syntax for a list
			// of objects, if the resource has no nested attribute.
			"maintenance": schema.ListAttribute{
				Optional:      true,
				Computed:      true,
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{
					"day":  types.StringType,
					"hour": types.Int64Type,
				}},
			},
		},
		Blocks: map[string]schema.Block{
			"network": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"subnet": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{requiresReplace}},
				"vlan":   schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()}},
				"public": schema.BoolAttribute{Optional: true},
			}}},
			"firewall_rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"source":   schema.StringAttribute{Required: true},
				"action":   schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("allow")},
				"priority": schema.Int64Attribute{Optional: true},
			}}},
			"backup": schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{
				"bucket":         schema.StringAttribute{Optional: true},
				"retention_days": schema.Int64Attribute{Optional: true},
			}},
		},
	}
}
