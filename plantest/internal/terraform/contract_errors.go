package terraform

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// The summaries of the diagnostics with which Terraform reports a contract violation.
const (
	invalidPlan        = "Provider produced invalid plan"
	inconsistentPlan   = "Provider produced inconsistent final plan"
	inconsistentResult = "Provider produced inconsistent result after apply"
	invalidResult      = "Provider returned invalid result object after apply"
	invalidObject      = "Provider produced invalid object"
)

// contractErrors collects a provider's violations of Terraform's contract. The
// messages contain paths and no values, because a value may be sensitive.
type contractErrors []string

func (e *contractErrors) add(path attrpath.Path, format string, args ...any) {
	*e = append(*e, cmp.Or(path.String(), "Root object")+" "+fmt.Sprintf(format, args...))
}

// join returns the messages as one error, each after summary, or nil if there are none.
func (e *contractErrors) join(summary string) error {
	errs := make([]error, len(*e))
	for i, message := range *e {
		errs[i] = fmt.Errorf("%s: %s", summary, message)
	}
	return errors.Join(errs...)
}

// assertWhollyKnown adds message for each unknown value in v.
func (e *contractErrors) assertWhollyKnown(v cty.Value, message string) {
	if v.IsWhollyKnown() {
		return
	}
	for _, d := range findDifferences(nil, cty.UnknownAsNull(v), v) {
		e.add(d.Path, "%s", message)
	}
}

// assertWriteOnlyNull adds an error for each write-only attribute that is not null.
func (e *contractErrors) assertWriteOnlyNull(schema *Block, object cty.Value) {
	if !schema.HasAttribute(func(a Attribute) bool { return a.WriteOnly }) {
		return
	}
	schema.TransformAttributes(object, func(a Attribute, v cty.Value) cty.Value {
		if a.WriteOnly && !v.IsNull() {
			e.add(attrpath.Path{AttributeStep(a.Name)}, "is a write-only attribute, but the provider returned a value for it")
		}
		return v
	})
}
