package fwequiv

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/fw"
)

// StringType returns a CustomType, or a collection's ElementType, for strings
// with the normalization function f. When Create, Read or Update stores a value
// that is semantically equal to the planned or prior one, the framework preserves
// that one. Null and unknown equal nothing, and a string that f cannot parse only itself.
//
// Under [Attach] you do not need it: [By] does the same for a plain types.String.
// Without Attach, the type does nothing in a plan, so use By as well.
//
// The model's field is a [String]. StringType panics if f is nil.
func StringType(f equiv.Form) basetypes.StringTypable {
	helper := *By(f).helper
	helper.IsType = true
	return stringType{form: &typeForm{f, &helper}}
}

// String is the value of a [StringType], whatever its form: the framework takes
// that from the schema. The zero value is null.
type String struct {
	basetypes.StringValue
	form *typeForm
}

var _ basetypes.StringValuableWithSemanticEquals = String{}

// StringValue returns a known String.
func StringValue(s string) String { return String{StringValue: basetypes.NewStringValue(s)} }

// Type implements [attr.Value].
func (s String) Type(context.Context) attr.Type { return stringType{form: s.form} }

// Equal reports whether other is a String with exactly the same representation.
func (s String) Equal(other attr.Value) bool {
	o, ok := other.(String)
	return ok && s.StringValue.Equal(o.StringValue)
}

// StringSemanticEquals reports whether both values are known and semantically equal.
func (s String) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	o, diags := other.ToStringValue(ctx)
	if diags.HasError() || s.IsNull() || s.IsUnknown() || o.IsNull() || o.IsUnknown() {
		return false, diags
	}
	a, b := s.ValueString(), o.ValueString()
	return a == b || s.form != nil && equiv.Equal(s.form.canonical, a, b), diags
}

type typeForm struct {
	canonical equiv.Form
	helper    *fw.Helper
}

type stringType struct {
	basetypes.StringType
	form *typeForm
}

func (stringType) String() string { return "fwequiv.StringType" }

// Equal ignores the form. Functions cannot be compared, and a value made by
// StringValue must be valid in a collection of any of these types.
func (stringType) Equal(other attr.Type) bool {
	_, ok := other.(stringType)
	return ok
}

func (t stringType) ValueType(context.Context) attr.Value { return String{form: t.form} }

func (t stringType) ValueFromString(_ context.Context, v basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return String{v, t.form}, nil
}

func (t stringType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, raw)
	if err != nil {
		return nil, err
	}
	return String{v.(basetypes.StringValue), t.form}, nil
}
