package generate

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// FormatConfig returns config, a body of n, as the HCL of a plan test's step.
func (n *Node) FormatConfig(config cty.Value) string {
	file := hclwrite.NewEmptyFile()
	n.writeBody(file.Body(), config)
	return string(hclwrite.Format(file.Bytes()))
}

// FormatPrimitive returns value as an HCL literal.
func FormatPrimitive(value cty.Value) string {
	return string(hclwrite.TokensForValue(value).Bytes())
}

func (n *Node) writeBody(body *hclwrite.Body, config cty.Value) {
	var blocks []*Node
	for _, child := range n.Children {
		value := GetAttribute(config, child.Name)
		switch {
		case value.IsNull():
		case child.IsBlock() && !child.AttributeSyntax:
			blocks = append(blocks, child)
		default:
			body.SetAttributeRaw(child.Name, child.buildExpression(value))
		}
	}
	for _, child := range blocks {
		child.writeBlocks(body, GetAttribute(config, child.Name))
	}
}

func (n *Node) writeBlocks(body *hclwrite.Body, value cty.Value) {
	if value.IsMarked() {
		dynamic := body.AppendNewBlock("dynamic", []string{n.Name}).Body()
		dynamic.SetAttributeRaw("for_each", buildTokens(MarkUnknown(NewTuple(cty.NumberIntVal(1)))))
		n.writeBody(dynamic.AppendNewBlock("content", nil).Body(), GetElements(value)[0])
		return
	}
	for i, block := range GetElements(value) {
		var labels []string
		if n.Kind == Map {
			labels = []string{formatKey(i)}
		}
		n.writeBody(body.AppendNewBlock(n.Name, labels).Body(), block)
	}
}

// buildExpression returns the expression for the value of n in attribute syntax.
func (n *Node) buildExpression(value cty.Value) hclwrite.Tokens {
	return buildTokens(n.toLiteral(value))
}

// toLiteral gives the blocks in value the shape that attribute syntax has for them.
func (n *Node) toLiteral(value cty.Value) cty.Value {
	if !n.IsBlock() || value.IsNull() {
		return value
	}
	objects := GetElements(value)
	for i, object := range objects {
		literal, marks := object.Unmark()
		for _, child := range n.Children {
			literal = SetAttribute(literal, child.Name, child.toLiteral(GetAttribute(literal, child.Name)))
		}
		objects[i] = literal.WithMarks(marks)
	}
	literal := NewTuple(objects...)
	switch n.Kind {
	case Single:
		literal = objects[0]
	case Map:
		literal = assignKeys(literal)
	}
	return literal.WithSameMarks(value)
}

// buildTokens is hclwrite.TokensForValue with unknown(x) for each marked value.
func buildTokens(value cty.Value) hclwrite.Tokens {
	switch {
	case !value.ContainsMarked():
		return hclwrite.TokensForValue(value)
	case value.IsMarked():
		return hclwrite.TokensForFunctionCall("unknown", hclwrite.TokensForValue(ResolveUnknowns(value)))
	case value.Type().IsTupleType():
		var elements []hclwrite.Tokens
		for _, element := range value.AsValueSlice() {
			elements = append(elements, buildTokens(element))
		}
		return hclwrite.TokensForTuple(elements)
	}
	var attributes []hclwrite.ObjectAttrTokens
	for _, element := range terraform.ListElements(value) {
		name := hclwrite.TokensForValue(cty.StringVal(element.Step.Name))
		if hclsyntax.ValidIdentifier(element.Step.Name) {
			name = hclwrite.TokensForIdentifier(element.Step.Name)
		}
		attributes = append(attributes, hclwrite.ObjectAttrTokens{Name: name, Value: buildTokens(element.Value)})
	}
	return hclwrite.TokensForObject(attributes)
}

// EncodeJSON returns a value that has no unknowns as JSON.
func EncodeJSON(value cty.Value) []byte {
	// This fails only for an unknown, a mark or an infinity, which no caller passes.
	encoded, _ := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return encoded
}

// EncodeState returns state as the JSON of a state file, without the null attributes.
func (n *Node) EncodeState(state cty.Value) []byte {
	annotated, _ := cty.Transform(state, func(path cty.Path, value cty.Value) (cty.Value, error) { // the callback never fails
		if !n.isDynamicAt(path) {
			return value, nil
		}
		// A state file stores the type of a dynamic attribute beside its value.
		return cty.ObjectVal(map[string]cty.Value{"type": cty.StringVal(value.Type().FriendlyName()), "value": value}), nil
	})
	return EncodeJSON(annotated)
}

// isDynamicAt reports whether path, in a state, ends at an attribute of dynamic type.
func (n *Node) isDynamicAt(path cty.Path) bool {
	for _, step := range path {
		if !n.IsBlock() {
			return false
		}
		attribute, isAttribute := step.(cty.GetAttrStep)
		if isAttribute && n.GetChild(attribute.Name) != nil {
			n = n.GetChild(attribute.Name)
		}
	}
	return !n.IsBlock() && n.Type.Equals(cty.DynamicPseudoType)
}
