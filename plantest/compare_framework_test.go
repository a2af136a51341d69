package plantest_test

import (
	"testing"

	fw "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// newFrameworkVersion returns a resource with an id, a required name and the given attribute or block x.
func newFrameworkVersion(attribute fw.Attribute, block fw.Block) plantest.Version {
	s := fw.Schema{Attributes: fwFields{
		"id":   fw.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"name": fw.StringAttribute{Required: true},
	}}
	if block != nil {
		s.Blocks = map[string]fw.Block{"x": block}
	} else {
		s.Attributes["x"] = attribute
	}
	return plantest.Version{Server6: fwtest.Schema(s)}
}

func TestCompare_Ports(t *testing.T) {
	t.Parallel()
	replace := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	optional := fwFields{"y": fw.StringAttribute{Optional: true}}
	sdkBlock := func(o ...option) *schema.Schema { return blocks(fields{"y": text(o...)}) }
	listBlock := func(f fwFields) fw.Block {
		return fw.ListNestedBlock{NestedObject: fw.NestedBlockObject{Attributes: f}}
	}
	for _, c := range []struct {
		name      string
		old       *schema.Schema
		attribute fw.Attribute
		block     fw.Block
		expected  []string
	}{
		{name: "RequiresReplace is missing", old: text(forceNew), attribute: fw.StringAttribute{Optional: true}, expected: at("x", plantest.LostReplacement)},
		{name: "the suppressor is missing", old: text(foldCase), attribute: fw.StringAttribute{Optional: true}, expected: at("x", plantest.NewUpdate)},
		{name: "the default is missing", old: integer(byDefault(5)), attribute: fw.Int64Attribute{Optional: true}, expected: at("x", plantest.NewUpdate)},
		{
			name: "UseStateForUnknown is missing", old: text(computed, forceNew),
			attribute: fw.StringAttribute{Optional: true, Computed: true, PlanModifiers: replace}, expected: at("x", plantest.NewReplacement),
		},
		{
			name: "a stored zero forces replacement", old: sdkBlock(forceNew),
			block: listBlock(fwFields{"y": fw.StringAttribute{Optional: true, PlanModifiers: replace}}),
			// The framework runs no modifier for a deleted element.
			expected: at("x.*.y", plantest.NewReplacement, plantest.LostReplacement),
		},
		{
			name: "a block becomes an attribute", old: sdkBlock(),
			attribute: fw.ListNestedAttribute{Optional: true, NestedObject: fw.NestedAttributeObject{Attributes: optional}}, expected: at("x", plantest.SchemaChange),
		},
		{
			name: "a list becomes an object", old: blocks(fields{"y": text()}, single),
			block: fw.SingleNestedBlock{Attributes: optional}, expected: at("x", plantest.StateRejected, plantest.SchemaChange),
		},

		{name: "a default", old: integer(byDefault(5)), attribute: fw.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(5)}},
		{name: "a map", old: mapOf(text()), attribute: fw.MapAttribute{Optional: true, ElementType: types.StringType}},
		{name: "a block", old: sdkBlock(), block: listBlock(optional)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			checkComparison(t, plantest.Version{Resource: newResourceWith(c.old)}, newFrameworkVersion(c.attribute, c.block), c.expected)
		})
	}
}

func TestCompare_FrameworkAgainstItself(t *testing.T) {
	t.Parallel()
	inner := fwFields{"y": fw.StringAttribute{Required: true}, "z": fw.ListAttribute{Computed: true, ElementType: types.Int64Type}}
	version := newFrameworkVersion(fw.SingleNestedAttribute{Optional: true, Attributes: fwFields{
		"dynamic": fw.DynamicAttribute{Optional: true},
		"map":     fw.MapNestedAttribute{Optional: true, NestedObject: fw.NestedAttributeObject{Attributes: inner}},
		"set":     fw.SetNestedAttribute{Optional: true, NestedObject: fw.NestedAttributeObject{Attributes: inner}},
		"status":  fw.MapNestedAttribute{Computed: true, NestedObject: fw.NestedAttributeObject{Attributes: inner}},
		"secret":  fw.StringAttribute{Optional: true, WriteOnly: true},
	}}, nil)
	checkComparison(t, version, version, nil)
}
