package statemigrate

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// ConvertTypes needs the types of the version that it upgrades to, but only the current
// schema exists. So each step records how it affects a value, and a typeTrace replays the
// later steps until one determines the type, or the value reaches the current schema.

// A typeTrace follows one value through the later steps.
type typeTrace struct {
	path   attrpath.Path // where the value is after the steps replayed so far
	isList bool          // the stored value is a list

	isDone bool
	result tftypes.Type // once isDone; nil leaves the value as it is
}

func (t *typeTrace) finish(result tftypes.Type) { t.isDone, t.result = true, result }

// A typeFinder returns the type for the value at path, or nil if that is unknown.
type typeFinder func(currentSchema tftypes.Type, path attrpath.Path, isList bool) tftypes.Type

// remainingTypeTrace returns the typeFinder for the steps that are yet to be built. Call
// the result only after the last step is built.
func (b *builder) remainingTypeTrace() typeFinder {
	first := len(b.typeEffects)
	return func(currentSchema tftypes.Type, path attrpath.Path, isList bool) tftypes.Type {
		trace := typeTrace{path: path, isList: isList}
		for _, apply := range b.typeEffects[first:] {
			apply(&trace)
			if trace.isDone {
				return trace.result
			}
		}
		t, _ := typeAt(currentSchema, trace.path) // a path that the schema lacks has no type
		if t != nil && t.Is(tftypes.DynamicPseudoType) {
			return nil
		}
		return t
	}
}

// traceAccess records that a step addresses the absolute path. A name after a list shows
// that the step expects an object there, and an index that it expects the list.
func (b *builder) traceAccess(path attrpath.Path) {
	path = path.Generalised()
	b.typeEffects = append(b.typeEffects, func(t *typeTrace) {
		if !t.isList || len(path) == len(t.path) || !hasPrefix(path, t.path) {
			return
		}
		switch path[len(t.path)].Kind {
		case attrpath.Attr:
			t.finish(tftypes.Object{})
		case attrpath.Every:
			t.finish(nil)
		}
	})
}

// traceInput records that a step converts the value at path, with all that it contains,
// and expects input of the given type. A nil input accepts the stored value.
func (b *builder) traceInput(path attrpath.Path, input tftypes.Type) {
	path = b.absolute(path)
	b.typeEffects = append(b.typeEffects, func(t *typeTrace) {
		if hasPrefix(t.path, path) {
			t.finish(input)
		}
	})
}

// traceMove records that a step moves the value at the absolute path from to the path to.
func (b *builder) traceMove(from, to attrpath.Path) {
	isConditional := b.isConditional
	b.typeEffects = append(b.typeEffects, func(t *typeTrace) {
		switch {
		case !hasPrefix(t.path, from):
		case isConditional: // the value can end up in attributes of different types
			t.finish(nil)
		default:
			t.path = slices.Concat(to, t.path[len(from):])
		}
	})
}

// traceUnwrap records that a step replaces the list at the absolute path by its element.
func (b *builder) traceUnwrap(list attrpath.Path) {
	b.typeEffects = append(b.typeEffects, func(t *typeTrace) {
		if t.isList && slices.Equal(t.path, list) {
			t.finish(nil)
		}
	})
	b.traceMove(list.With(every), list)
}
