package terraform

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// encodeValue panics if v does not conform to schema, which callers guarantee.
func encodeValue(schema *Block, v cty.Value) *tfprotov6.DynamicValue {
	data, err := msgpack.Marshal(v, schema.Type)
	if err != nil {
		panic(fmt.Sprintf("plantest: a value does not conform to its schema: %v", err))
	}
	return &tfprotov6.DynamicValue{MsgPack: data}
}

func decodeValue(schema *Block, encoded *tfprotov6.DynamicValue) (v cty.Value, err error) {
	switch {
	case encoded != nil && len(encoded.MsgPack) > 0:
		v, err = msgpack.Unmarshal(encoded.MsgPack, schema.Type)
	case encoded != nil && len(encoded.JSON) > 0:
		v, err = ctyjson.Unmarshal(encoded.JSON, schema.Type)
	default:
		v = cty.NullVal(schema.Type)
	}
	if err != nil {
		return cty.NullVal(schema.Type), fmt.Errorf("%s: %w", invalidObject, err)
	}
	return RemoveRefinements(v), nil
}

// JoinErrors joins the errors among diags, and is nil if there are only warnings.
func JoinErrors(diags []*tfprotov6.Diagnostic) error {
	var errs []error
	for _, d := range diags {
		if d != nil && d.Severity == tfprotov6.DiagnosticSeverityError {
			errs = append(errs, errors.New(FormatDiagnostic(d)))
		}
	}
	return errors.Join(errs...)
}

// FormatDiagnostic returns "Summary: detail".
func FormatDiagnostic(d *tfprotov6.Diagnostic) string {
	if d.Detail == "" {
		return d.Summary
	}
	return d.Summary + ": " + d.Detail
}

// convertPath converts a provider's path. As in the protocol, it stops at a set.
func convertPath(p *tftypes.AttributePath) attrpath.Path {
	var path attrpath.Path
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			path = append(path, AttributeStep(string(step)))
		case tftypes.ElementKeyString:
			path = append(path, attrpath.Step{Kind: attrpath.Key, Name: string(step)})
		case tftypes.ElementKeyInt:
			path = append(path, attrpath.Step{Kind: attrpath.Index, Index: int(step)})
		default:
			return path
		}
	}
	return path
}
