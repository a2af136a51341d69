package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// collectReferences records the calls and references in body, which is at path. iterators
// are those of the dynamic blocks around it.
func (b *Body) collectReferences(body *hclsyntax.Body, path attrpath.Path, iterators []string) {
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		b.collectExpressionReferences(body.Attributes[name].Expr, path.With(terraform.AttributeStep(name)), iterators)
	}
	for _, nested := range body.Blocks {
		switch {
		case nested.Type == "lifecycle" && len(path) == 0:
		case nested.Type == "dynamic" && len(nested.Labels) == 1:
			b.collectDynamicReferences(nested.Body, path.With(terraform.AttributeStep(nested.Labels[0])), iterators)
		default:
			b.collectReferences(nested.Body, path.With(terraform.AttributeStep(nested.Type)), iterators)
		}
	}
}

func (b *Body) collectDynamicReferences(body *hclsyntax.Body, path attrpath.Path, iterators []string) {
	iterator := path[len(path)-1].Name
	if named := body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	iterators = append(slices.Clip(iterators), iterator)
	for _, name := range []string{"for_each", "labels"} {
		if a := body.Attributes[name]; a != nil {
			b.collectExpressionReferences(a.Expr, path, iterators)
		}
	}
	for _, content := range body.Blocks {
		b.collectReferences(content.Body, path, iterators)
	}
}

func (b *Body) collectExpressionReferences(expr hclsyntax.Expression, path attrpath.Path, iterators []string) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics { // returns only what the callback does
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			b.calls = append(b.calls, call)
			if call.Name == "sensitive" {
				b.Sensitive = append(b.Sensitive, path)
			}
		}
		return nil
	})
	for _, reference := range expr.Variables() {
		if !slices.Contains(iterators, reference.RootName()) {
			b.references = append(b.references, reference)
		}
	}
}

// findUnsupported reports what the builtin engine cannot evaluate. It must do so
// before evaluation, because try and can would swallow the error.
func (b *Body) findUnsupported() (diags hcl.Diagnostics) {
	for _, call := range b.calls {
		if _, ok := atPlan.Functions[call.Name]; !ok {
			diags = append(diags, newError(call.NameRange, "Unsupported function",
				"The function %q is unsupported on the builtin engine. A CLI engine has all of Terraform's functions: "+
					"set Case.Engine or PLANTEST_ENGINE to tofu or terraform.", call.Name)...)
		}
	}
	for _, reference := range b.references {
		if _, more := reference.TraverseAbs(atPlan); more.HasErrors() {
			r := reference.SourceRange()
			diags = append(diags, newError(r, "Unsupported reference",
				"plantest has only this resource. Write the value in place of %s, or unknown(value) if it is known only after apply.",
				b.source[r.Start.Byte:r.End.Byte])...)
		}
	}
	return diags
}
