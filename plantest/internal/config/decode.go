package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Decode evaluates the body and checks it against schema.
func (b *Body) Decode(schema *terraform.Block) (terraform.Config, error) {
	diags := append(b.findUnsupported(), b.checkIgnored(schema)...)
	if diags.HasErrors() {
		return terraform.Config{}, joinDiagnostics(diags)
	}
	c, sdk := terraform.Config{Lifecycle: b.Lifecycle}, couldBeSDK(schema)
	c.AtPlan, diags = decoder{atPlan, sdk}.body(dynblock.Expand(b.body, atPlan), schema)
	c.AtApply = c.AtPlan
	if b.HasUnknowns() && !diags.HasErrors() {
		c.AtApply, diags = decoder{atApply, sdk}.body(dynblock.Expand(b.body, atApply), schema)
	}
	return c, joinDiagnostics(diags)
}

type decoder struct {
	scope              *hcl.EvalContext
	attributesAsBlocks bool
}

func (d decoder) body(body hcl.Body, schema *terraform.Block) (cty.Value, hcl.Diagnostics) {
	attributes, nested := schema.Attributes, schema.Nested
	if d.attributesAsBlocks {
		attributes, nested = asWritten(body, schema)
	}
	var want hcl.BodySchema
	for _, a := range attributes {
		want.Attributes = append(want.Attributes, hcl.AttributeSchema{Name: a.Name, Required: a.Required})
	}
	for _, n := range nested {
		header := hcl.BlockHeaderSchema{Type: n.Name}
		if n.Nesting == terraform.NestingMap {
			header.LabelNames = []string{"key"}
		}
		want.Blocks = append(want.Blocks, header)
	}
	content, diags := body.Content(&want)
	fields := make(map[string]cty.Value, len(attributes)+len(nested))
	for _, a := range attributes {
		value, more := d.attribute(content.Attributes[a.Name], a)
		fields[a.Name], diags = value, append(diags, more...)
	}
	for _, n := range nested {
		value, more := d.blocks(content, n)
		fields[n.Name], diags = value, append(diags, more...)
	}
	return cty.ObjectVal(fields), diags
}

func (d decoder) attribute(attr *hcl.Attribute, a terraform.Attribute) (cty.Value, hcl.Diagnostics) {
	if attr == nil {
		return cty.NullVal(a.Type), nil
	}
	value, diags := attr.Expr.Value(d.scope)
	value, err := convert.Convert(value, accepted(a))
	if err != nil {
		return cty.UnknownVal(a.Type), newError(attr.Range, "Incorrect attribute value type",
			"Inappropriate value for attribute %q: %v.", attr.Name, err)
	}
	return terraform.RemoveRefinements(value), diags
}

// accepted returns the type that a config may write for a. In a nested
// attribute, the fields that are not required may be left out.
func accepted(a terraform.Attribute) cty.Type {
	if a.Object == nil {
		return a.Type
	}
	fields := make(map[string]cty.Type, len(a.Object.Attributes))
	var optional []string
	for _, field := range a.Object.Attributes {
		fields[field.Name] = accepted(field)
		if !field.Required {
			optional = append(optional, field.Name)
		}
	}
	return a.Object.TypeOf(cty.ObjectWithOptionalAttrs(fields, optional))
}

func (d decoder) blocks(content *hcl.BodyContent, n terraform.NestedBlock) (cty.Value, hcl.Diagnostics) {
	var (
		items []terraform.Element
		diags hcl.Diagnostics
	)
	for _, b := range content.Blocks.OfType(n.Name) {
		value, more := d.body(b.Body, n.Block)
		diags = append(diags, more...)
		if body, ok := b.Body.(hcldec.UnknownBody); ok && body.Unknown() && !n.IsSingle() {
			if ty := n.CollectBlocks(nil).Type(); ty.IsCollectionType() {
				return cty.UnknownVal(ty), diags
			}
			return cty.DynamicVal, diags
		}
		item := terraform.Element{Value: value}
		if n.Nesting == terraform.NestingMap {
			item.Step = attrpath.Step{Kind: attrpath.Key, Name: b.Labels[0]}
		}
		items = append(items, item)
	}
	switch at := content.MissingItemRange; {
	case n.IsSingle() && len(items) > 1:
		diags = append(diags, newError(at, "Duplicate "+n.Name+" block", "Only one block of type %q is allowed.", n.Name)...)
	case len(items) < n.MinItems:
		diags = append(diags, newError(at, "Insufficient "+n.Name+" blocks", "At least %d %q blocks are required.", n.MinItems, n.Name)...)
	case len(items) > n.MaxItems && n.MaxItems > 0:
		diags = append(diags, newError(at, "Too many "+n.Name+" blocks", "No more than %d %q blocks are allowed.", n.MaxItems, n.Name)...)
	}
	return n.CollectBlocks(items), diags
}
