package statemigrate

import (
	"errors"
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

var (
	errConflict = errors.New("a different value is already there")

	errFrameworkConflict = errors.New(`a different value is already there: in framework state, 0, false, "" and an empty collection are values; ` +
		"if SDKv2 wrote this version, the provider must set WrittenBySDK in its statemigrate.Version")
)

// A merger stores a value that a step moves, unless that would overwrite another value.
type merger struct {
	isSDKState         bool
	fromBlock, toBlock bool          // the source, or the target, is a field of a block
	base               attrpath.Path // the absolute path that target paths are relative to
	final              relocation
}

// newMerger returns the merger for target paths that are relative to base.
func (b *builder) newMerger(base attrpath.Path, fromBlock, toBlock bool) merger {
	return merger{b.isSDKState, fromBlock, toBlock, b.absolute(base), b.remainingRelocations()}
}

func (b *builder) isBlockField(path attrpath.Path) bool {
	path = b.absolute(path)
	n := len(path)
	return n > 1 && path[n-1].Kind == attrpath.Attr && path[n-2] == every
}

// isUnset reports whether v, as a value for path, stands for an omitted argument.
func (m merger) isUnset(r *run, path attrpath.Path, v any) bool {
	if m.isSDKState || isNull(v) {
		return isEmpty(v)
	}
	// The framework stores an empty list for omitted blocks.
	if elements, isList := v.([]any); !isList || len(elements) > 0 {
		return false
	}
	t, _ := typeAt(r.schema, m.final(slices.Concat(m.base, path).Generalised())) // a path that the schema lacks has no type
	_, isBlockList := findBlockType(t)
	return isBlockList
}

// store puts a value at path in block. An unset value creates no block or map.
func (m merger) store(r *run, block any, path attrpath.Path, newValue func() any) (any, error) {
	walk := insert
	if m.isUnset(r, path, newValue()) {
		walk = update
	}
	return walk(block, path, m.mergeWith(r, path, newValue))
}

// storeFields puts each of fields into the block at path in v.
func (m merger) storeFields(r *run, v any, path attrpath.Path, fields map[string]any) (any, error) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var err error
		v, err = m.store(r, v, path.With(attrpath.Step{Name: name}), func() any { return decoded(fields[name]) })
		if err != nil {
			return nil, err
		}
	}
	return v, nil
}

// mergeWith returns the edit that chooses between the existing value at path and a new one.
func (m merger) mergeWith(r *run, path attrpath.Path, newValue func() any) edit {
	return func(existing any) (any, error) {
		v := newValue()
		switch {
		case isNull(existing):
			return v, nil
		case m.isUnset(r, path, v):
			return existing, nil
		case m.isUnset(r, path, existing):
			return v, nil
		case fingerprint(v) == fingerprint(existing):
			return existing, nil
		// SDKv2 stores 0 and false for an omitted field of a block.
		case m.isSDKState && m.fromBlock && isZero(v):
			return existing, nil
		case m.isSDKState && m.toBlock && isZero(existing):
			return v, nil
		case m.isSDKState:
			return nil, errConflict
		case isZero(v), isZero(existing):
			return nil, errFrameworkConflict
		}
		return nil, errConflict
	}
}

// isUnsetField reports whether v, the value of a block's field, can be dropped without loss.
func isUnsetField(v any, isSDKState bool) bool {
	v = decoded(v)
	if isSDKState {
		return isZero(v)
	}
	if elements, isList := v.([]any); isList { // the schema lacks the field, so it may have been a list of blocks
		return len(elements) == 0
	}
	return isNull(v)
}
