package fwequiv

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfschemakit/tfschemakit/equiv"
)

// Validator is a validator for a string, or for a list, set or map of strings.
type Validator interface {
	validator.String
	validator.List
	validator.Set
	validator.Map
}

// Valid returns a validator that rejects a string which f cannot parse. It also rejects
// a null element of a list or set. An unknown value is checked once it is known.
// It works in any schema, with or without [Attach].
//
// The message contains the error of f. No form of package equiv includes the
// string in its error. Valid panics if f is nil.
func Valid(f equiv.Form) Validator {
	if f == nil {
		panic("fwequiv.Valid: the form is nil")
	}
	return formValidator{f}
}

type formValidator struct{ form equiv.Form }

func (formValidator) Description(context.Context) string { return "The text must be well formed." }

func (v formValidator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

func (v formValidator) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	v.check(ctx, req.Path, req.ConfigValue, &resp.Diagnostics)
}

func (v formValidator) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	for i, element := range req.ConfigValue.Elements() {
		v.checkElement(ctx, req.Path.AtListIndex(i), element, &resp.Diagnostics)
	}
}

// The path has no element and no key, since the collection may be sensitive.

func (v formValidator) ValidateSet(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	for _, element := range req.ConfigValue.Elements() {
		v.checkElement(ctx, req.Path, element, &resp.Diagnostics)
	}
}

func (v formValidator) ValidateMap(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	for _, entry := range req.ConfigValue.Elements() {
		v.check(ctx, req.Path, entry, &resp.Diagnostics)
	}
}

func (v formValidator) checkElement(ctx context.Context, at path.Path, element attr.Value, diags *diag.Diagnostics) {
	if element.IsNull() {
		diags.AddAttributeError(at, "Invalid value", "An element cannot be null.")
	}
	v.check(ctx, at, element, diags)
}

func (v formValidator) check(ctx context.Context, at path.Path, value attr.Value, diags *diag.Diagnostics) {
	valuable, isString := value.(basetypes.StringValuable)
	if !isString {
		diags.AddAttributeError(at, "Invalid validator", "This is an error in the provider. fwequiv.Valid needs a string or a collection of strings.")
		return
	}
	text, more := valuable.ToStringValue(ctx)
	if diags.Append(more...); text.IsNull() || text.IsUnknown() {
		return
	}
	if _, err := v.form(text.ValueString()); err != nil {
		diags.AddAttributeError(at, "Invalid value", err.Error())
	}
}
