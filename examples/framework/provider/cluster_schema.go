package provider

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

var clusterRules = []rule.Rule{
	fwequiv.NullEqualsEmpty(),
	rule.Unique("pools.*.name"),
	rule.Forbid(rule.ChangedOnceSet, "add a pool of the new type, under another name", "pools.*.machine_type"),
	rule.RequiredIf(rule.IsConfigured("admin_password_version"), "it has a version", "admin_password_wo"),
	rule.DefaultLabels{
		Labels:    "labels",
		All:       "all_labels",
		Defaults:  defaultLabels,
		IgnoreKey: func(key string) bool { return strings.HasPrefix(key, "cloud/") },
	},
}

func clusterSchema() schema.Schema {
	anyCase := []planmodifier.String{fwequiv.By(equiv.FoldCase)}
	useState := []planmodifier.String{stringplanmodifier.UseStateForUnknown()}

	pools := schema.ListNestedAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.List{fwequiv.IgnoreOrder(fwequiv.Key("name"))},
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"id":           schema.StringAttribute{Computed: true, PlanModifiers: useState},
			"name":         schema.StringAttribute{Required: true},
			"machine_type": schema.StringAttribute{Required: true, PlanModifiers: anyCase},
			"nodes":        schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(1)},
		}},
	}

	firewall := schema.SetNestedAttribute{
		Optional: true,
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp"), PlanModifiers: anyCase},
			"port":     schema.Int64Attribute{Required: true},
			"source": schema.StringAttribute{
				Required:      true,
				Validators:    []validator.String{fwequiv.Valid(equiv.CIDR)},
				PlanModifiers: []planmodifier.String{fwequiv.By(equiv.CIDR)},
			},
			"description": schema.StringAttribute{Optional: true},
		}},
	}

	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":         idAttribute,
		"name":       schema.StringAttribute{Required: true},
		"revision":   schema.Int64Attribute{Computed: true},
		"pools":      pools,
		"firewall":   firewall,
		"labels":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"all_labels": schema.MapAttribute{Computed: true, ElementType: types.StringType},

		"admin_password_wo":      schema.StringAttribute{Optional: true, WriteOnly: true, Sensitive: true},
		"admin_password_version": schema.Int64Attribute{Optional: true, Description: "Change this to send a new password."},
	}}
}
