package fwequiv_test

import (
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/fwequiv"
)

// Each type has interfaces of its own for its default and its plan modifiers.
func TestEveryTypeOfAttribute(t *testing.T) {
	t.Parallel()
	a, object, replaces := types.StringValue("a"), map[string]attr.Type{"k": types.StringType}, fwequiv.RequiresReplace(fwequiv.Modifier{})
	for _, c := range []struct {
		other         string
		x, standalone schema.Attribute
	}{
		{
			`false`,
			schema.BoolAttribute{
				Optional: true, Computed: true, Default: booldefault.StaticBool(true),
				PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{replaces}},
		},
		{
			`2`,
			schema.Int32Attribute{
				Optional: true, Computed: true, Default: int32default.StaticInt32(1),
				PlanModifiers: []planmodifier.Int32{int32planmodifier.RequiresReplaceIfConfigured()},
			},
			schema.Int32Attribute{Optional: true, PlanModifiers: []planmodifier.Int32{replaces}},
		},
		{
			`2`,
			schema.Int64Attribute{
				Optional: true, Computed: true, Default: int64default.StaticInt64(1),
				PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplaceIfConfigured()},
			},
			schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{replaces}},
		},
		{
			`0.1`,
			schema.Float32Attribute{
				Optional: true, Computed: true, Default: float32default.StaticFloat32(0.5),
				PlanModifiers: []planmodifier.Float32{float32planmodifier.RequiresReplaceIfConfigured()},
			},
			schema.Float32Attribute{Optional: true, PlanModifiers: []planmodifier.Float32{replaces}},
		},
		{
			`0.2`,
			schema.Float64Attribute{
				Optional: true, Computed: true, Default: float64default.StaticFloat64(0.1),
				PlanModifiers: []planmodifier.Float64{float64planmodifier.RequiresReplaceIfConfigured()},
			},
			schema.Float64Attribute{Optional: true, PlanModifiers: []planmodifier.Float64{replaces}},
		},
		{
			`1e30`,
			schema.NumberAttribute{
				Optional: true, Computed: true, Default: numberdefault.StaticBigFloat(big.NewFloat(1.5)),
				PlanModifiers: []planmodifier.Number{numberplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.NumberAttribute{Optional: true, PlanModifiers: []planmodifier.Number{replaces}},
		},
		{
			`"b"`,
			schema.StringAttribute{
				Optional: true, Computed: true, Default: stringdefault.StaticString("a"),
				PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{replaces}},
		},
		{
			`[1]`,
			schema.DynamicAttribute{
				Optional: true, Computed: true, Default: dynamicdefault.StaticValue(types.DynamicValue(a)),
				PlanModifiers: []planmodifier.Dynamic{dynamicplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.DynamicAttribute{Optional: true, PlanModifiers: []planmodifier.Dynamic{replaces}},
		},
		{
			`["b"]`,
			schema.ListAttribute{
				ElementType: types.StringType, Optional: true, Computed: true, Default: listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{a})),
				PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.ListAttribute{ElementType: types.StringType, Optional: true, PlanModifiers: []planmodifier.List{replaces}},
		},
		{
			`["b"]`,
			schema.SetAttribute{
				ElementType: types.StringType, Optional: true, Computed: true, Default: setdefault.StaticValue(types.SetValueMust(types.StringType, []attr.Value{a})),
				PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.SetAttribute{ElementType: types.StringType, Optional: true, PlanModifiers: []planmodifier.Set{replaces}},
		},
		{
			`{k = "b"}`,
			schema.MapAttribute{
				ElementType: types.StringType, Optional: true, Computed: true, Default: mapdefault.StaticValue(types.MapValueMust(types.StringType, map[string]attr.Value{"k": a})),
				PlanModifiers: []planmodifier.Map{mapplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.MapAttribute{ElementType: types.StringType, Optional: true, PlanModifiers: []planmodifier.Map{replaces}},
		},
		{
			`{k = "b"}`,
			schema.ObjectAttribute{
				AttributeTypes: object, Optional: true, Computed: true, Default: objectdefault.StaticValue(types.ObjectNull(object)),
				PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplaceIfConfigured()},
			},
			schema.ObjectAttribute{AttributeTypes: object, Optional: true, PlanModifiers: []planmodifier.Object{replaces}},
		},
	} {
		t.Run(c.x.GetType().String(), func(t *testing.T) {
			t.Parallel()
			withX(c.x).withRules(nullEqualsZero).run(t, step(``, create), step(withNote, update), step("x = "+c.other, replace), step(``, update))
			standalone := withX(c.standalone)
			standalone.isStandalone = true
			standalone.run(t, step("x = "+c.other, create), step("x = "+c.other+withNote, update), step(``, replace))
		})
	}
}
