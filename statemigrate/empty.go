package statemigrate

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// EmptyToNull replaces "" at path with null. SDKv2 often stores "" for an omitted argument,
// and the plugin framework plans a change from "" to null.
//
// The path "*" means every attribute, also inside blocks. It preserves the elements of lists
// and sets and the values of maps, where "" is a configured value.
func EmptyToNull(path string) Step {
	if path != "*" {
		return inPlace("EmptyToNull", path, func(_ *run, v any) (any, error) { return nullIfEmpty(v), nil })
	}
	return Step{"EmptyToNull", func(b *builder) action {
		scope, final := b.absolute(nil), b.remainingRelocations()
		return func(r *run, state any) (any, error) {
			isBlock := func(at attrpath.Path) bool {
				if len(at) == 0 {
					return true
				}
				var t tftypes.Type
				if end := final(at); end != nil {
					t, _ = typeAt(r.schema, end) // a path that the schema lacks has no type
				}
				switch t.(type) {
				case tftypes.Object:
					return true
				case tftypes.Map:
					return false
				}
				return at[len(at)-1] == every // the SDK stores each block in a list
			}
			return nullAllEmpty(state, scope, isBlock), nil
		}
	}}
}

func nullIfEmpty(v any) any {
	if v == "" {
		return nil
	}
	return v
}

// nullAllEmpty needs isBlock because JSON represents a block and a map alike.
func nullAllEmpty(v any, at attrpath.Path, isBlock func(attrpath.Path) bool) any {
	switch v := decoded(v).(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = nullAllEmpty(item, at.With(every), isBlock)
		}
		return items
	case map[string]any:
		block, entries := isBlock(at), make(map[string]any, len(v))
		for name, entry := range v {
			if block {
				entries[name] = nullIfEmpty(nullAllEmpty(entry, at.With(attrpath.Step{Name: name}), isBlock))
			} else {
				entries[name] = nullAllEmpty(entry, at.With(attrpath.Step{Kind: attrpath.Key, Name: name}), isBlock)
			}
		}
		return entries
	default:
		return v
	}
}
