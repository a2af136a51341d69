package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

func (b *Body) readLifecycle() error {
	var top struct {
		Lifecycle *struct {
			IgnoreChanges       *hcl.Attribute `hcl:"ignore_changes"`
			CreateBeforeDestroy bool           `hcl:"create_before_destroy,optional"`
			PreventDestroy      bool           `hcl:"prevent_destroy,optional"`
		} `hcl:"lifecycle,block"`
		Rest hcl.Body `hcl:",remain"`
	}
	if diags := gohcl.DecodeBody(b.body, nil, &top); diags.HasErrors() {
		return joinDiagnostics(diags)
	}
	b.body = top.Rest
	if top.Lifecycle == nil {
		return nil
	}
	b.CreateBeforeDestroy, b.PreventDestroy = top.Lifecycle.CreateBeforeDestroy, top.Lifecycle.PreventDestroy
	if ignore := top.Lifecycle.IgnoreChanges; ignore != nil {
		return b.readIgnoreChanges(ignore.Expr)
	}
	return nil
}

// readEnabled evaluates OpenTofu's enabled argument, which may be nil. With a
// reference it cannot be evaluated, and the instance under test is assumed to exist.
func (b *Body) readEnabled(argument *hclsyntax.Attribute) hcl.Diagnostics {
	if argument == nil || len(argument.Expr.Variables()) > 0 {
		return nil
	}
	enabled := true
	diags := gohcl.DecodeExpression(argument.Expr, atPlan, &enabled)
	b.Disabled = !enabled
	return diags
}

func (b *Body) readIgnoreChanges(expr hcl.Expression) error {
	b.IgnoreAll = hcl.ExprAsKeyword(expr) == "all"
	if b.IgnoreAll {
		return nil
	}
	exprs, diags := hcl.ExprList(expr)
	for _, expr := range exprs {
		traversal, more := hcl.RelTraversalForExpr(unquoted(expr))
		diags = append(diags, more...)
		b.ignored, b.IgnoreChanges = append(b.ignored, traversal), append(b.IgnoreChanges, pathOf(traversal))
	}
	return joinDiagnostics(diags)
}

// unquoted reads "tags" as tags. Terraform 0.11 required the quotes, and they still work.
func unquoted(expr hcl.Expression) hcl.Expression {
	if quoted, ok := expr.(*hclsyntax.TemplateExpr); ok && quoted.IsStringLiteral() {
		text, _ := quoted.Value(nil)
		if inner, diags := hclsyntax.ParseExpression([]byte(text.AsString()), quoted.SrcRange.Filename, quoted.SrcRange.Start); !diags.HasErrors() {
			return inner
		}
	}
	return expr
}

func pathOf(traversal hcl.Traversal) attrpath.Path {
	var path attrpath.Path
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			path = append(path, terraform.AttributeStep(step.Name))
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.Number {
				index, _ := step.Key.AsBigFloat().Int64()
				path = append(path, attrpath.Step{Kind: attrpath.Index, Index: int(index)})
			} else if step.Key.Type() == cty.String {
				path = append(path, attrpath.Step{Kind: attrpath.Key, Name: step.Key.AsString()})
			}
		}
	}
	return path
}

// checkIgnored finds paths in ignore_changes that schema cannot have.
func (b *Body) checkIgnored(schema *terraform.Block) (diags hcl.Diagnostics) {
	for i, written := range b.ignored {
		_, more := written.TraverseRel(cty.UnknownVal(schema.Type))
		diags = append(diags, more...)
		// HCL reads b["name"] as b.name, but Terraform does not in a block.
		for n, step := range b.IgnoreChanges[i] {
			around := b.IgnoreChanges[i][:n]
			if _, inAttribute := schema.AttributeAt(around); step.Kind == attrpath.Attr || inAttribute || more.HasErrors() {
				continue
			}
			if value, _ := written[:n].TraverseRel(cty.UnknownVal(schema.Type)); value.Type().IsObjectType() {
				diags = append(diags, newError(written.SourceRange(), "Invalid index operation", "Only attribute access is allowed in the block %s.", around)...)
			}
		}
	}
	return diags
}
