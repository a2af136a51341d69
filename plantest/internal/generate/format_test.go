package generate

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

func newTestSchema() *terraform.Block {
	body := terraform.NewBlock([]terraform.Attribute{
		{Name: "name", Type: cty.String, Required: true},
		{Name: "ports", Type: cty.Set(cty.Number), Optional: true},
	}, nil)
	attributes := []terraform.Attribute{
		{Name: "dynamic_value", Type: cty.DynamicPseudoType, Optional: true},
		{Name: "grid", Type: cty.List(cty.List(cty.Bool)), Optional: true},
		{Name: "pairs", Type: cty.List(cty.Object(map[string]cty.Type{"key": cty.String})), Optional: true},
		{Name: "tags", Type: cty.Map(cty.String), Optional: true},
	}
	var blocks []terraform.NestedBlock
	for name, nested := range map[string]terraform.NestedBlock{
		"single": {Nesting: terraform.NestingSingle}, "list": {Nesting: terraform.NestingList},
		"set": {Nesting: terraform.NestingSet}, "map": {Nesting: terraform.NestingMap},
	} {
		nested.Block, nested.Name = body, name+"_block"
		blocks = append(blocks, nested)
		attributes = append(attributes, terraform.Attribute{Name: name + "_attribute", Type: nested.TypeOf(body.Type), Object: &nested, Optional: true})
	}
	return terraform.NewBlock(attributes, blocks)
}

// A finding shows the HCL of a config that was planned through Convert, so the two must agree.
func TestFormatConfig_DecodesAsConvert(t *testing.T) {
	t.Parallel()
	schema := newTestSchema()
	root := BuildTree(schema)
	for _, n := range root.ListArguments() {
		builder := Builder{Target: n, Pair: Samples[n.Primitive][0]}
		if n.HasStrings() {
			builder.Pair = newStringPair("${var.x} %{if}", "\"quoted\"\n\\")
		}
		values := EditValues{First: builder.BuildValue(n, 2, 0), Second: builder.BuildValue(n, 2, 1)}
		if n.AllowsMultiple() {
			values.Both = builder.BuildValue(n, 2, 0, 1)
		}
		for _, edit := range ListEdits(n, cty.EmptyObjectVal, values) {
			source := root.FormatConfig(edit.After)
			parsed, err := config.Parse("Config", source)
			if err != nil {
				t.Fatalf("%s, when %s: %v\n%s", n.Path, edit.Description, err, source)
			}
			decoded, decodeErr := parsed.Decode(schema)
			converted, convertErr := Convert(edit.After, schema)
			if decodeErr != nil || convertErr != nil || !decoded.AtPlan.RawEquals(converted) {
				t.Errorf("%s, when %s: %v, %v\n%s\ndecoded:   %#v\nconverted: %#v", n.Path, edit.Description, decodeErr, convertErr, source, decoded.AtPlan, converted)
			}
		}
	}
}
