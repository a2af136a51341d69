package terraform

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestAssertObjectCompatible_OmitsSensitiveKeys(t *testing.T) {
	t.Parallel()
	schema := NewBlock([]Attribute{{Name: "labels", Type: cty.Map(cty.String), Optional: true, Sensitive: true}}, nil)
	newObject := func(value string) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"labels": cty.MapVal(map[string]cty.Value{"secret": cty.StringVal(value)})})
	}
	var errs contractErrors
	errs.assertObjectCompatible(schema, nil, newObject("a"), newObject("b"))
	if expected := (contractErrors{"labels has inconsistent values for a sensitive attribute"}); !slices.Equal(errs, expected) {
		t.Errorf("expected %q, got %q", expected, errs)
	}
}
