package fwequiv_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfschemakit/tfschemakit/fwequiv"
)

var ruleBlock = schema.NestedBlockObject{
	Attributes: map[string]schema.Attribute{
		"key":  schema.StringAttribute{Required: true},
		"when": schema.StringAttribute{Optional: true},
		"zone": schema.StringAttribute{Optional: true, Computed: true},
		"id":   schema.StringAttribute{Computed: true},
	},
	Blocks: map[string]schema.Block{"limit": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
		Attributes: map[string]schema.Attribute{"unit": schema.StringAttribute{Optional: true, Computed: true}},
	}}},
}

// rules writes one block for each spec: a key, then lines parted by semicolons.
func rules(specs ...string) (config string) {
	for _, spec := range specs {
		key, rest, _ := strings.Cut(spec, ";")
		config += "x {\nkey = \"" + key + "\"\n" + strings.ReplaceAll(rest, ";", "\n") + "\n}\n"
	}
	return config
}

func TestBlocks(t *testing.T) {
	t.Parallel()
	byKey := fwequiv.Fields(fields{"key": fold})
	blocksOf := func(m fwequiv.Modifier) schema.Block {
		return schema.ListNestedBlock{NestedObject: ruleBlock, PlanModifiers: []planmodifier.List{m}}
	}
	anyOrder := blocksOf(fwequiv.RequiresReplace(fwequiv.IgnoreOrder(byKey)))
	unit := map[string]schema.Attribute{"unit": schema.StringAttribute{Optional: true}}
	holding := func(limit schema.Block) schema.Block {
		return schema.ListNestedBlock{
			NestedObject:  schema.NestedBlockObject{Attributes: ruleBlock.Attributes, Blocks: map[string]schema.Block{"limit": limit}},
			PlanModifiers: []planmodifier.List{fwequiv.IgnoreOrder(byKey)},
		}
	}
	const when, z1, z2 = `;when = "w"`, `;zone = "z1"`, `;zone = "z2"`

	runStandaloneCases(t, []standaloneCase{
		{"in order", blocksOf(fwequiv.RequiresReplace(byKey)), steps{
			step(``, create),
			step(`name = "n"`, update),
			step(rules("a", "b"), replace),
			step(rules("A", "b"), noChange),
			step(rules("A", "b")+`name = "n"`, update),
			step(rules("b", "a"), replace),
			step(``, replace),
		}},
		{"in any order", anyOrder, steps{
			step(rules("a"+when, `b;when = "x"`), create),
			step(rules(`B;when = "x"`, "a"+when), noChange),
			step(rules(`b;when = "x"`, "a"+when)+`name = "n"`, update),
			step(rules("b"+when, `a;when = "x"`), replace),
		}},
		{"an argument that only some blocks set", anyOrder, steps{
			step(rules("a"+when, "b"), create),
			step(rules("b", "a"+when), update),
			step(rules("a", "b"+when), replace),
		}},
		{"nested blocks that differ in number", anyOrder, steps{
			step(rules("a;limit {}", "b"), create),
			step(rules("b", "a;limit {}"), update),
		}},
		{"a computed argument that only some blocks set", anyOrder, steps{
			step(rules("a"+z1, "a", "b"), create),
			step(rules("b", "a", "a"+z1), noChange),
			step(rules("b", "a", "a"+z2), replace),
		}},
		{"a computed argument that only some nested blocks set", anyOrder, steps{
			step(rules(`a;limit {};limit { unit = "s" }`), create),
			step(rules(`A;limit {};limit { unit = "s" }`), noChange),
			step(rules(`a;limit {};limit { unit = "m" }`), replace),
		}},
		{"blocks that only such an argument tells apart", anyOrder, steps{
			step(rules(`a;limit {};limit { unit = "s" }`, `a;limit {};limit { unit = "m" }`), create),
			step(rules(`a;limit {};limit { unit = "m" }`, `A;limit {};limit { unit = "s" }`), noChange),
			step(rules(`a;limit {};limit { unit = "m" }`, `a;limit {};limit { unit = "m" }`), replace),
		}},
		{"a single block that only some blocks hold", holding(schema.SingleNestedBlock{Attributes: unit}), steps{
			step(rules("a;limit {}", "b"), create), step(rules("b", "a;limit {}"), update),
		}},
		{"nested sets that differ in size", holding(schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: unit}}), steps{
			step(rules("a;limit {}", "b"), create), step(rules("b", "a;limit {}"), noChange), // Terraform does not count them
		}},
		{"a set", schema.SetNestedBlock{NestedObject: ruleBlock, PlanModifiers: []planmodifier.Set{byKey}}, steps{
			step(rules("a"+when, "b"), create),
			step(rules("B", "A"+when), noChange),
			step(rules("b"+when, "a"), update),
		}},
		{"a single block", schema.SingleNestedBlock{
			Attributes:    map[string]schema.Attribute{"key": schema.StringAttribute{Optional: true}},
			PlanModifiers: []planmodifier.Object{fwequiv.RequiresReplace(byKey)},
		}, steps{
			step(``, create), step(`x {}`, replace), step(rules("a"), replace), step(rules("A"), noChange), step(``, replace),
		}},
		{"a modifier on a block's field", schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
			Attributes: map[string]schema.Attribute{"key": text(fold), "when": text(fold), "id": schema.StringAttribute{Computed: true}},
		}}, steps{
			step(rules("a"), create), step(rules("A"), noChange), step(rules("A"+when), update), step(rules("a"+when, "b"), update),
		}},
	})
}
