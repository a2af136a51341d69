package statemigrate

import (
	"errors"
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// edit returns what is to stand in place of v, which may be missing.
type edit func(v any) (any, error)

// update returns v with f applied to each value that path selects. Where a
// block, list or map on the way is absent, there is nothing to select.
func update(v any, path attrpath.Path, f edit) (any, error) {
	return walker{edit: f}.walk(v, path)
}

// insert is update, but makes the blocks, lists and maps that are absent.
func insert(v any, path attrpath.Path, f edit) (any, error) {
	return walker{edit: f, create: true}.walk(v, path)
}

// lookup returns the value at path, which has no *, or missing.
func lookup(v any, path attrpath.Path) (any, error) {
	var found any = missing{}
	_, err := update(v, path, func(v any) (any, error) {
		found = v
		return v, nil
	})
	return found, err
}

type walker struct {
	edit   edit
	create bool
}

func (w walker) walk(v any, path attrpath.Path) (any, error) {
	v = decoded(v)
	if len(path) == 0 {
		return w.edit(v)
	}
	step := path[0]
	if isNull(v) {
		switch {
		case !w.create || path.HasEvery():
			return v, nil
		case step.Kind == attrpath.Index:
			v = []any{}
		default:
			v = map[string]any{}
		}
	}
	if items, ok := v.([]any); ok && (step.Kind == attrpath.Index || step.Kind == attrpath.Every) {
		return w.walkList(items, step, path[1:])
	}
	if entries, ok := v.(map[string]any); ok && step.Kind != attrpath.Index {
		return w.walkMap(entries, step, path[1:])
	}
	if step.Kind == attrpath.Index || step.Kind == attrpath.Every {
		return nil, newKindError("a list", v)
	}
	return nil, newKindError("a map or block", v)
}

func (w walker) walkList(items []any, step attrpath.Step, rest attrpath.Path) (any, error) {
	items = slices.Clone(items)
	start, end := 0, len(items)
	if step.Kind == attrpath.Index {
		switch {
		case step.Index < len(items):
		case !w.create || rest.HasEvery():
			return items, nil
		case step.Index == len(items):
			items = append(items, nil)
		default:
			return nil, wrapErrorWithPath(errors.New("the list is too short"), step)
		}
		start, end = step.Index, step.Index+1
	}
	for i := start; i < end; i++ {
		var err error
		if items[i], err = w.walk(items[i], rest); err != nil {
			return nil, wrapErrorWithPath(err, attrpath.Step{Kind: attrpath.Index, Index: i})
		}
	}
	return items, nil
}

func (w walker) walkMap(entries map[string]any, step attrpath.Step, rest attrpath.Path) (any, error) {
	keys := []string{step.Name}
	if step.Kind == attrpath.Every {
		keys = slices.Sorted(maps.Keys(entries))
	}
	entries = copyOf(entries)
	for _, key := range keys {
		v, err := w.walk(entry(entries, key), rest)
		switch {
		case err != nil:
			// The path keeps its *, since a key from the state may be sensitive.
			return nil, wrapErrorWithPath(err, step)
		case v == missing{}:
			delete(entries, key)
		default:
			entries[key] = v
		}
	}
	return entries, nil
}

func entry(entries map[string]any, key string) any {
	if v, ok := entries[key]; ok {
		return v
	}
	return missing{}
}

// copyOf returns a shallow copy that can be written to.
func copyOf(entries map[string]any) map[string]any {
	if entries == nil {
		return map[string]any{}
	}
	return maps.Clone(entries)
}
