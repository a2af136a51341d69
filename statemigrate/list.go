package statemigrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// ToList converts a single value to a list or set of that value. In SDKv2 state, "" gives no
// elements. A list is unchanged.
func ToList(path string) Step {
	return Step{"ToList", func(b *builder) action {
		at := b.source(path)
		b.recordReshape(at)
		isSDKState := b.isSDKState
		return convert(at, func(_ *run, v any) (any, error) {
			if _, ok := v.([]any); ok {
				return v, nil
			}
			if isSDKState && v == "" {
				return []any{}, nil
			}
			return []any{v}, nil
		})
	}}
}

// FromList converts a list or set to its only element, or to null if it is empty. A second
// element is an error. A value that is not a list is unchanged.
//
// It also converts an SDKv2 block with MaxItems 1 to a framework object.
func FromList(path string) Step {
	return Step{"FromList", func(b *builder) action {
		at := b.source(path)
		b.recordUnwrap(at)
		return convert(at, func(_ *run, v any) (any, error) { return singleElement(v) })
	}}
}

func singleElement(v any) (any, error) {
	items, ok := v.([]any)
	switch {
	case !ok:
		return v, nil
	case len(items) == 0:
		return nil, nil
	case len(items) > 1:
		return nil, fmt.Errorf("expected at most 1 element, got %d", len(items))
	}
	return decoded(items[0]), nil
}

// Split converts a string to the list of its parts, with whitespace trimmed: "a, b" gives a
// and b. A blank string gives no elements, and a list is unchanged.
func Split(path, sep string) Step {
	return separated("Split", path, sep, func(_ *run, v any) (any, error) {
		if _, ok := v.([]any); ok {
			return v, nil
		}
		s, ok := v.(string)
		if !ok {
			return nil, newKindError("a string", v)
		}
		parts := []any{}
		if s = strings.TrimSpace(s); s != "" {
			for part := range strings.SplitSeq(s, sep) {
				parts = append(parts, strings.TrimSpace(part))
			}
		}
		return parts, nil
	})
}

// Join converts a list of strings, numbers or bools to one string. An element that is null or
// contains sep is an error, since the string could not be split again. A string is unchanged.
func Join(path, sep string) Step {
	return separated("Join", path, sep, func(_ *run, v any) (any, error) {
		if _, ok := v.(string); ok {
			return v, nil
		}
		items, ok := v.([]any)
		if !ok {
			return nil, newKindError("a list", v)
		}
		parts := make([]string, len(items))
		for i, item := range items {
			var err error
			if parts[i], err = text(decoded(item)); err == nil && strings.Contains(parts[i], sep) {
				err = errors.New("the element holds the separator")
			}
			if err != nil {
				return nil, wrapErrorWithPath(err, attrpath.Step{Kind: attrpath.Index, Index: i})
			}
		}
		joined := strings.Join(parts, sep)
		if len(parts) > 1 && !slices.Equal(strings.Split(joined, sep), parts) {
			return nil, errors.New("an element runs into the separator")
		}
		return joined, nil
	})
}

// Dedupe removes from a list each element that equals an earlier one. To remove semantically
// equal strings, [Rewrite] them first.
func Dedupe(path string) Step {
	return inPlace("Dedupe", path, func(_ *run, v any) (any, error) {
		items, ok := v.([]any)
		if !ok {
			return nil, newKindError("a list", v)
		}
		unique, seen := make([]any, 0, len(items)), make(map[string]bool, len(items))
		for _, item := range items {
			if key := fingerprint(item); !seen[key] {
				unique, seen[key] = append(unique, item), true
			}
		}
		return unique, nil
	})
}

// inPlace makes a step that replaces a value with another of the same shape.
func inPlace(name, path string, f action) Step {
	return Step{name, func(b *builder) action { return convert(b.source(path), f) }}
}

func separated(name, path, sep string, f action) Step {
	return Step{name, func(b *builder) action {
		if sep == "" {
			b.errorf("the separator for %q is empty", path)
		}
		at := b.source(path)
		b.recordReshape(at)
		return convert(at, f)
	}}
}
