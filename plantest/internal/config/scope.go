package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var (
	atPlan  = scopeWith(func(cty.Value) cty.Value { return cty.DynamicVal })
	atApply = scopeWith(same)
)

// scopeWith returns the names that a config can use, with unknown(x) giving result(x).
func scopeWith(result func(x cty.Value) cty.Value) *hcl.EvalContext {
	all := maps.Clone(functions)
	all["unknown"] = ofAnyValue(result)
	here := cty.StringVal(".")
	return &hcl.EvalContext{
		Functions: all,
		Variables: map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"module": here, "root": here})},
	}
}

func ofAnyValue(result func(cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{anyValue},
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return result(args[0]), nil },
	})
}

var anyValue = function.Parameter{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}

func same(v cty.Value) cty.Value { return v }

// HasUnknowns reports whether the body calls unknown.
func (b *Body) HasUnknowns() bool {
	return slices.ContainsFunc(b.calls, isUnknown)
}

func isUnknown(call *hclsyntax.FunctionCallExpr) bool {
	return call.Name == "unknown" && len(call.Args) == 1
}
