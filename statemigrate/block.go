package statemigrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// IntoBlock moves the named attributes into the block at path, which is their sibling.
// IntoBlock("network", "subnet", "ip") moves subnet to network.0.subnet. The block is created
// only if one of them is set. It is an error if there are already several blocks, or a
// different value, as for [Move].
func IntoBlock(path string, names ...string) Step {
	return Step{"IntoBlock", func(b *builder) action {
		at := b.named(path)
		parent, block := at[:len(at)-1], at[len(at)-1:]
		if len(names) == 0 {
			b.errorf("name the attributes to move into %q", path)
		}
		first := block.With(attrpath.Step{Kind: attrpath.Index})
		// One of the names may be the block's own, so all leave before any arrives.
		aside := parent.With(attrpath.Step{Name: "(moving)"})
		for _, name := range names {
			field := attrpath.Step{Name: name}
			b.checkRead(parent.With(field))
			b.recordMove(parent.With(field), aside.With(field))
		}
		b.recordMove(aside, slices.Concat(parent, first))
		for _, name := range names {
			b.recordWrite(slices.Concat(parent, first.With(attrpath.Step{Name: name})))
		}
		merger := b.newMerger(parent, b.isBlockField(at), true)
		return convert(parent, func(r *run, v any) (any, error) {
			outer, moved, err := take(v, names...)
			if err != nil {
				return nil, err
			}
			if _, err := singleElement(decoded(outer[block[0].Name])); err != nil {
				return nil, wrapErrorWithPath(err, block...)
			}
			return merger.storeFields(r, outer, first, moved)
		})
	}}
}

// OutOfBlock moves every field of the block at path to the block's parent, and removes the
// block. To move a single field, use [Move]. It is an error if:
//
//   - There are several blocks.
//   - The parent already has a different value, as for [Move].
//   - A field is set, and the schema has no attribute for it. Add a Move to rename that
//     field, or a [Remove] to drop it.
func OutOfBlock(path string) Step {
	return Step{"OutOfBlock", func(b *builder) action {
		at := b.named(path)
		parent, block := at[:len(at)-1], at[len(at)-1]
		b.checkRead(at)
		b.recordUnwrap(at)
		b.recordFlatten(at)
		merger := b.newMerger(parent, true, b.isBlockField(at))
		return convert(parent, func(r *run, v any) (any, error) {
			outer, taken, err := take(v, block.Name)
			if err != nil {
				return nil, err
			}
			inner, err := singleElement(taken[block.Name])
			if err != nil {
				return nil, wrapErrorWithPath(err, block)
			}
			fields, ok := inner.(map[string]any)
			if !ok && inner != nil {
				return nil, wrapErrorWithPath(newKindError("a block", inner), block)
			}
			for _, name := range slices.Sorted(maps.Keys(fields)) { // only the state knows these names
				d := destination{path: merger.base.With(attrpath.Step{Name: name}), final: merger.final}
				err := d.check(r.schema)
				if err == nil || isUnsetField(fields[name], merger.isSDKState) {
					continue
				}
				if _, isList := taken[block.Name].([]any); !isList { // it may be a map, whose keys may be sensitive
					err = errors.New("a value would be lost: the schema has no attribute for one of the fields")
				}
				return nil, wrapErrorWithPath(providerBugError(err), block)
			}
			return merger.storeFields(r, outer, nil, fields)
		})
	}}
}

// take divides a block into the named fields and the rest.
func take(v any, names ...string) (rest, taken map[string]any, err error) {
	block, ok := v.(map[string]any)
	if !ok {
		return nil, nil, newKindError("a block", v)
	}
	rest, taken = copyOf(block), make(map[string]any, len(names))
	for _, name := range names {
		if value, ok := block[name]; ok {
			taken[name] = decoded(value)
			delete(rest, name)
		}
	}
	return rest, taken, nil
}

// MapToBlocks converts a map to one block for each entry, sorted by key, with the key and the
// value in the named fields. In SDKv2 state, a null entry gives no block.
func MapToBlocks(path, keyField, valueField string) Step {
	return Step{"MapToBlocks", func(b *builder) action {
		at := b.pairs(path, keyField, valueField)
		isSDKState := b.isSDKState
		for _, name := range []string{keyField, valueField} {
			b.recordWrite(slices.Concat(at, attrpath.Path{every, {Name: name}}))
		}
		return convert(at, func(_ *run, v any) (any, error) {
			entries, ok := v.(map[string]any)
			if !ok {
				return nil, newKindError("a map", v)
			}
			blocks := make([]any, 0, len(entries))
			for _, key := range slices.Sorted(maps.Keys(entries)) {
				if entries[key] != nil || !isSDKState {
					blocks = append(blocks, map[string]any{keyField: key, valueField: entries[key]})
				}
			}
			return blocks, nil
		})
	}}
}

// BlocksToMap is the inverse of [MapToBlocks]. In SDKv2 state a null value gives "", since the
// SDK would drop the key of a null entry. It is an error if:
//
//   - A block has no key.
//   - Two blocks give one key different values.
//   - A block has a third field that is set. [Remove] it first.
func BlocksToMap(path, keyField, valueField string) Step {
	return Step{"BlocksToMap", func(b *builder) action {
		isSDKState := b.isSDKState
		return convert(b.pairs(path, keyField, valueField), func(_ *run, v any) (any, error) {
			blocks, ok := v.([]any)
			if !ok {
				return nil, newKindError("a list of blocks", v)
			}
			entries := make(map[string]any, len(blocks))
			for i, block := range blocks {
				if err := addEntry(entries, decoded(block), keyField, valueField, isSDKState); err != nil {
					return nil, wrapErrorWithPath(err, attrpath.Step{Kind: attrpath.Index, Index: i})
				}
			}
			return entries, nil
		})
	}}
}

func (b *builder) pairs(path, keyField, valueField string) attrpath.Path {
	if keyField == "" || valueField == "" || keyField == valueField {
		b.errorf("%q needs two different field names", path)
	}
	at := b.source(path)
	b.recordReshape(at)
	return at
}

func addEntry(entries map[string]any, block any, keyField, valueField string, isSDKState bool) error {
	rest, pair, err := take(block, keyField, valueField)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		if !isUnsetField(rest[name], isSDKState) {
			return fmt.Errorf("a map cannot store the field %s", name)
		}
	}
	key, err := text(pair[keyField])
	if err != nil {
		return wrapErrorWithPath(err, attrpath.Step{Name: keyField})
	}
	value := pair[valueField]
	if value == nil && isSDKState {
		value = ""
	}
	if there, ok := entries[key]; ok && fingerprint(there) != fingerprint(value) {
		return errors.New("an earlier block has the same key and a different value")
	}
	entries[key] = value
	return nil
}
