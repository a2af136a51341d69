package statemigrate

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// The SDK and the framework silently drop a value that the schema has no attribute
// for. To prevent that, each step tells the builder where it takes values from and
// where it puts them. The paths that steps pass are relative to the builder's scope.

var every = attrpath.Step{Kind: attrpath.Every}

// A relocation says where a step leaves the value that was at path. It returns nil
// if the value is gone, or cannot be followed.
type relocation func(path attrpath.Path) attrpath.Path

// A destination is a path at which a step puts a value.
type destination struct {
	step  string
	path  attrpath.Path
	final relocation // follows the value through all later steps
}

// remainingRelocations returns the relocation of all the steps that are yet to be built. Call
// the result only when building is over.
func (b *builder) remainingRelocations() relocation {
	first := len(b.relocations)
	return func(path attrpath.Path) attrpath.Path {
		for _, relocate := range b.relocations[first:] {
			if path = relocate(path); path == nil {
				break
			}
		}
		return path
	}
}

func (b *builder) absolute(path attrpath.Path) attrpath.Path {
	return slices.Concat(b.scope, path).Generalised()
}

// checkRead checks that state can have a value at path, if the old schema is known.
func (b *builder) checkRead(path attrpath.Path) {
	path = b.absolute(path)
	if b.known == nil || slices.ContainsFunc(b.known, func(known attrpath.Path) bool { return overlap(known, path) }) {
		return
	}
	names := make([]string, len(b.known))
	for i, known := range b.known {
		names[i] = known.String()
	}
	b.errorf("neither the version's Schema nor an earlier step has %q%s", path, suggestName(path.String(), names))
}

// recordWrite records that a step puts a value at path.
func (b *builder) recordWrite(path attrpath.Path) {
	path = b.absolute(path)
	b.destinations = append(b.destinations, destination{b.step, path, b.remainingRelocations()})
	if b.known != nil && !slices.ContainsFunc(b.known, func(known attrpath.Path) bool { return hasPrefix(known, path) }) {
		b.known = append(b.known, path)
	}
}

// recordMove records that the value at from, and all that is inside it, is now at to.
func (b *builder) recordMove(from, to attrpath.Path) {
	from, to = b.absolute(from), b.absolute(to)
	b.traceMove(from, to)
	b.recordRelocation(func(path attrpath.Path) attrpath.Path {
		switch {
		case hasPrefix(path, from):
			return slices.Concat(to, path[len(from):])
		case hasPrefix(from, path): // its parts may be moved out one by one
			return nil
		}
		return path
	})
}

// recordReshape records that path stays, but what was inside it is now elsewhere in it.
func (b *builder) recordReshape(path attrpath.Path) {
	b.traceInput(path, nil)
	outer := b.absolute(path)
	b.recordRelocation(func(path attrpath.Path) attrpath.Path {
		if hasPrefix(path, outer) {
			return outer
		}
		return path
	})
}

// recordUnwrap records that the list at path is replaced by its element.
func (b *builder) recordUnwrap(path attrpath.Path) {
	list := b.absolute(path)
	b.traceUnwrap(list)
	b.recordRelocation(func(path attrpath.Path) attrpath.Path {
		if hasPrefix(path, list.With(every)) {
			return slices.Concat(list, path[len(list)+1:])
		}
		return path
	})
}

// recordFlatten records that the fields of the object at path are now beside it, and it is gone.
func (b *builder) recordFlatten(path attrpath.Path) {
	object := b.absolute(path)
	parent := object[:len(object)-1]
	b.traceMove(object, parent)
	if slices.ContainsFunc(b.known, func(known attrpath.Path) bool { return hasPrefix(object, known) }) {
		b.known = nil // its fields are not known
	}
	b.recordRelocation(func(path attrpath.Path) attrpath.Path {
		switch {
		case !hasPrefix(path, object):
			return path
		case len(path) == len(object):
			return nil
		}
		return slices.Concat(parent, path[len(object):])
	})
}

// recordDelete records that what was at, in or around path may be gone.
func (b *builder) recordDelete(path attrpath.Path) {
	gone := b.absolute(path)
	b.recordRelocation(func(path attrpath.Path) attrpath.Path {
		if overlap(path, gone) {
			return nil
		}
		return path
	})
}

func (b *builder) recordRelocation(relocate relocation) {
	b.relocations = append(b.relocations, relocate)
	for _, known := range b.known { // the old path stays known, as the step may be conditional
		if path := relocate(known); path != nil && !slices.Equal(path, known) {
			b.known = append(b.known, path)
		}
	}
}

// holdsCopy reports whether the value that is now at path came from a Copy step.
func (b *builder) holdsCopy(path attrpath.Path) bool {
	return slices.ContainsFunc(b.destinations, func(d destination) bool {
		return d.step == "Copy" && slices.Equal(d.final(d.path), b.absolute(path))
	})
}

// check returns an error if the value ends up at a path that t does not have.
func (d destination) check(t tftypes.Type) error {
	if _, err := typeAt(t, d.final(d.path)); err != nil {
		return fmt.Errorf("a value would be lost: %w (if it is no longer needed, add a Remove step)", err)
	}
	return nil
}

// checkState is check for a schema that is known only when state is upgraded. It
// fails only if the upgraded state has a value to lose.
func (d destination) checkState(t tftypes.Type, state map[string]any) error {
	lost := d.check(t)
	if lost == nil {
		return nil
	}
	found := false
	_, _ = update(state, dropUnwrappedSteps(t, d.final(d.path)), func(v any) (any, error) { // state of another shape has no value there
		found = found || !isNull(v)
		return v, nil
	})
	if !found {
		return nil
	}
	return inStep(d.step, providerBugError(lost))
}

func providerBugError(err error) error {
	return fmt.Errorf("%w; this is a bug in the provider", err)
}

// hasPrefix reports whether path is prefix, or leads into it.
func hasPrefix(path, prefix attrpath.Path) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func overlap(a, b attrpath.Path) bool { return hasPrefix(a, b) || hasPrefix(b, a) }
