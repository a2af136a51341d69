package statemigrate

import (
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Move renames a value, or moves it into or out of a block or map, which it creates if
// necessary. Both paths must share every *, as in Move("disk.*.size", "disk.*.size_gb").
//
// It is an error if to already has a different value. If one side is unset, as the package
// documentation defines it, the other side's value is preserved. An unset value creates no
// block or map key, except that a map entry whose value is "" moves to another key.
func Move(from, to string) Step {
	return Step{"Move", func(b *builder) action {
		source, target := b.named(from), b.path(to)
		b.checkRead(source)
		b.recordMove(source, target)
		return b.transfer(source, target, true)
	}}
}

// Copy is like [Move], but preserves the source. to may have an additional *, which gives each
// block a copy: Copy("zone", "disk.*.zone").
func Copy(from, to string) Step {
	return Step{"Copy", func(b *builder) action {
		return b.transfer(b.source(from), b.path(to), false)
	}}
}

func (b *builder) transfer(source, target attrpath.Path, move bool) action {
	b.recordWrite(target)
	shared := 0
	for shared < min(len(source), len(target))-1 && source[shared] == target[shared] {
		shared++
	}
	from, to := source[shared:], target[shared:]
	switch {
	case from.HasEvery(), move && to.HasEvery():
		b.errorf("%q and %q must be the same up to their last *", source, target)
	case hasPrefix(from, to):
		b.errorf("%q is, or is inside, %q", source, target)
	}

	merger := b.newMerger(source[:shared], b.isBlockField(source), b.isBlockField(target))
	return convert(source[:shared], func(r *run, block any) (any, error) {
		value, err := lookup(block, from)
		if err != nil || value == (missing{}) {
			return block, err
		}
		// The SDK prunes the state in place, so two attributes must not share a map.
		next := func() any { return clone(value) }
		if move {
			next = func() any { return value }
			if block, err = update(block, from, remove); err != nil {
				return nil, err
			}
		}
		switch {
		case !endsInKey(to) || !merger.isUnset(r, to, value):
			return merger.store(r, block, to, next)
		case endsInKey(from) && value != nil: // a map entry exists even if its value is ""
			return insert(block, to, merger.mergeWith(r, to, next))
		}
		return block, nil
	})
}

func endsInKey(path attrpath.Path) bool { return path[len(path)-1].Kind == attrpath.Key }

// Remove deletes an attribute or a map key. An attribute that the schema no longer has needs
// no step. Use Remove to reuse a name, or to make Read set the value again.
func Remove(path string) Step {
	return Step{"Remove", func(b *builder) action {
		at := b.named(path)
		b.recordDelete(at)
		b.traceInput(at, nil)
		return func(_ *run, state any) (any, error) { return update(state, at, remove) }
	}}
}

func remove(any) (any, error) { return missing{}, nil }

// Default stores value where the attribute or map key is missing or null. It preserves "", 0
// and false, and creates no block: with no disk, Default("disk.0.type", "hdd") does nothing.
// value is anything that encodes as JSON.
func Default(path string, value any) Step {
	return Step{"Default", func(b *builder) action {
		at := b.path(path)
		b.recordWrite(at)
		stored, err := viaJSON(value)
		if err != nil {
			b.errorf("the value for %q cannot be stored: %v", path, err)
		}
		fill := edit(func(v any) (any, error) {
			if isNull(v) {
				return clone(stored), nil
			}
			return v, nil
		})
		if last := len(at) - 1; at[last].Kind == attrpath.Key {
			return func(_ *run, state any) (any, error) {
				return update(state, at[:last], func(entries any) (any, error) { return insert(entries, at[last:], fill) })
			}
		}
		return func(_ *run, state any) (any, error) { return update(state, at, fill) }
	}}
}
