package fwequiv

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// ImportState implements the ImportState method of a resource whose import id has format.
// It stores each part of the id in the top-level attribute that the placeholder names,
// which may have any string, number or bool type. A placeholder that starts with an
// underscore, such as {_tenant}, sets no attribute. Whitespace around the id or a part is removed.
//
// If there is no {id} part and the schema has a string attribute id, that becomes the
// import id in the first pattern of format, or as entered if its parts cannot build that
// pattern.
//
// The import fails, showing the patterns but not the id, if the id matches none of them or
// a part is invalid for its attribute. To support import by identity too, call ImportState
// only when req.ID is set.
func ImportState(ctx context.Context, format *equiv.IDFormat, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	parts, err := format.Split(strings.TrimSpace(req.ID))
	if err != nil {
		resp.Diagnostics.AddError("Invalid import id", err.Error())
		return
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if strings.HasPrefix(name, "_") {
			continue
		}
		attributeType, _ := resp.State.Schema.TypeAtPath(ctx, path.Root(name)) // nil if the schema lacks it
		value, canonical, err := convertIDPart(ctx, attributeType, strings.TrimSpace(parts[name]))
		if err != nil {
			resp.Diagnostics.AddError("Invalid import id", fmt.Sprintf("cannot import an id of the format %s: {%s}: %v", format, name, err))
			return
		}
		parts[name] = canonical
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), value)...)
	}

	_, hasIDPart := parts["id"]
	idType, _ := resp.State.Schema.TypeAtPath(ctx, path.Root("id")) // nil if the schema lacks it
	if hasIDPart || idType == nil || !idType.TerraformType(ctx).Is(tftypes.String) {
		return
	}
	id, err := format.Build(parts)
	if err != nil {
		id = strings.TrimSpace(req.ID)
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), id)...)
}

var errIDPartAttribute = errors.New("the schema has no top-level string, number or bool attribute of that name; this is a bug in the provider")

// convertIDPart returns part as a value of attributeType, and its canonical string.
func convertIDPart(ctx context.Context, attributeType attr.Type, part string) (value attr.Value, canonical string, err error) {
	if attributeType == nil {
		return nil, "", errIDPartAttribute
	}
	var raw tftypes.Value
	switch terraformType := attributeType.TerraformType(ctx); {
	case terraformType.Is(tftypes.String):
		raw, canonical = tftypes.NewValue(tftypes.String, part), part
	case terraformType.Is(tftypes.Bool):
		if canonical, err = equiv.Bool(part); err != nil {
			return nil, "", errors.New("expected true or false")
		}
		raw = tftypes.NewValue(tftypes.Bool, canonical == "true")
	case terraformType.Is(tftypes.Number):
		decimal, err := parse.ReadDecimal(part)
		canonical = decimal.String()
		if err != nil || strings.Contains(canonical, "e") { // an exponent that large is costly to expand
			return nil, "", errors.New("expected a number")
		}
		const terraformPrecision = 512
		number, _ := new(big.Float).SetPrec(terraformPrecision).SetString(canonical) // it is a decimal number
		raw = tftypes.NewValue(tftypes.Number, number)
	default:
		return nil, "", errIDPartAttribute
	}
	if value, err = attributeType.ValueFromTerraform(ctx, raw); err != nil { // its message quotes the value
		return nil, "", fmt.Errorf("expected a value of type %s", strings.TrimPrefix(attributeType.String(), "basetypes."))
	}
	return value, canonical, nil
}
