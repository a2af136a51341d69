package statemigrate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
)

// Importer returns the Importer of an SDKv2 resource whose import id has format. It stores
// each part of the id in the top-level attribute that the placeholder names, as a string,
// int, float or bool. A placeholder that starts with an underscore, such as {_tenant},
// sets no attribute. Whitespace around the id or a part is removed.
//
// The resource's id becomes the {id} part, if there is one. Otherwise it is the import id
// in the first pattern of format, or as entered if its parts cannot build that pattern.
//
// The import fails, showing the patterns but not the id, if the id matches none of them or
// a part is invalid for its attribute. Import by identity needs an importer of your own,
// which can call this one when d.Id() is set. Importer panics if format is nil.
func Importer(format *equiv.IDFormat) *schema.ResourceImporter {
	if format == nil {
		panic("statemigrate.Importer: format is nil")
	}
	importState := func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
		d.SetId(strings.TrimSpace(d.Id()))
		parts, err := format.Split(d.Id())
		if err != nil {
			return nil, fmt.Errorf("invalid import id: %w", err)
		}
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			parts[name] = strings.TrimSpace(parts[name])
			if name == "id" || strings.HasPrefix(name, "_") {
				continue
			}
			if parts[name], err = setIDPart(d, name, parts[name]); err != nil {
				return nil, fmt.Errorf("cannot import an id of the format %s: {%s}: %w", format, name, err)
			}
		}
		if id, hasIDPart := parts["id"]; hasIDPart {
			d.SetId(id)
		} else if id, err := format.Build(parts); err == nil {
			d.SetId(id)
		}
		return []*schema.ResourceData{d}, nil
	}
	return &schema.ResourceImporter{StateContext: importState}
}

// setIDPart stores part in the attribute name, and returns its canonical string.
func setIDPart(d *schema.ResourceData, name, part string) (canonical string, err error) {
	var value any
	switch d.Get(name).(type) { // the zero value of the attribute's type
	case string:
		value = part
	case int:
		if value, err = strconv.Atoi(part); err != nil {
			return "", errors.New("expected an integer")
		}
	case float64:
		if part, err = digitsOf(part); err == nil {
			value, err = strconv.ParseFloat(part, 64)
		}
		if err != nil {
			return "", errors.New("expected a number")
		}
	case bool:
		if value, err = strconv.ParseBool(strings.ToLower(part)); err != nil {
			return "", errors.New("expected true or false")
		}
	}
	if value == nil || d.Set(name, value) != nil {
		return "", providerBugError(errors.New("the schema has no top-level string, number or bool attribute of that name"))
	}
	if _, isFloat := value.(float64); isFloat {
		return part, nil
	}
	return fmt.Sprint(value), nil
}
