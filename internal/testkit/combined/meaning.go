package combined

import (
	"maps"
	"slices"
)

// isEmpty reports whether v is omitted, zero or without elements.
func isEmpty(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case Object:
		return len(v) == 0
	}
	return v == nil || v == "" || v == 0 || v == false
}

// zero is nil for a collection.
func (f *Field) zero() any { return map[Type]any{String: "", Int: 0, Bool: false}[f.Type] }

// canonical returns a primitive as the API spells it.
func (f *Field) canonical(v any) any {
	if s, ok := v.(string); ok {
		return f.Form.spellings(s)[0]
	}
	return v
}

// usersElements returns a new list without the API's own element.
func (f *Field) usersElements(v any) []any {
	return slices.DeleteFunc(slices.Clone(asList(v)), func(element any) bool {
		if f.Elem == Block {
			return f.Extra && asObject(element)[f.key().Name] == serverElement
		}
		return element == serverElement
	})
}

func usersEntries(v any) Object {
	entries := maps.Clone(asObject(v))
	delete(entries, serverKey)
	return entries
}

// isSet reports whether v holds anything that is the user's.
func (f *Field) isSet(v any) bool {
	switch {
	case isUnknown(v) || f.isPrimitive():
		return !isEmpty(v)
	case f.Type == Map:
		return len(usersEntries(v)) > 0
	}
	return len(f.usersElements(v)) > 0
}

// asked returns the value that the config asks for, given what is stored.
func (f *Field) asked(stored, written any) any {
	switch {
	case written != nil:
		return written
	case f.Mode == OptionalComputed || f.Mode == Computed:
		return stored
	}
	return f.Default
}

// satisfies reports whether a stored block is what a written one means.
func satisfies(fields []*Field, stored, written Object) bool {
	return !slices.ContainsFunc(fields, func(f *Field) bool { return !f.same(stored[f.Name], written[f.Name]) })
}

// same reports whether a stored value is what a written one means. No unknown is.
func (f *Field) same(stored, written any) bool {
	written = f.asked(stored, written)
	switch {
	case isUnknown(written):
		return false
	case f.isPrimitive():
		return f.sameElement(stored, written)
	case f.Type == Map:
		return maps.EqualFunc(usersEntries(stored), usersEntries(written), f.sameElement)
	}
	before, after := f.usersElements(stored), f.usersElements(written)
	if f.hasNoOrder() {
		return len(before) == len(after) && mostPairs(before, after, f.sameElement) == len(before)
	}
	return slices.EqualFunc(before, after, f.sameElement)
}

func (f *Field) sameElement(stored, written any) bool {
	if f.Elem == Block {
		return satisfies(f.Fields, asObject(stored), asObject(written))
	}
	return !isUnknown(written) && (isEmpty(stored) && isEmpty(written) || f.canonical(stored) == f.canonical(written))
}

func (f *Field) sameKey(stored, written any) bool {
	key := f.key()
	return key.same(asObject(stored)[key.Name], asObject(written)[key.Name])
}

// pair is an element before and after. One side is nil if it is added or removed.
type pair struct{ before, after any }

// pairings returns every way to pair elements that fit, with any number left over.
func pairings(before, after []any, fit func(before, after any) bool) (all [][]pair) {
	if len(before) == 0 {
		return [][]pair{byIndex(nil, after)}
	}
	for _, rest := range pairings(before[1:], after, fit) {
		all = append(all, append(rest, pair{before: before[0]}))
	}
	for i, partner := range after {
		if fit(before[0], partner) {
			for _, rest := range pairings(before[1:], without(after, i), fit) {
				all = append(all, append(rest, pair{before[0], partner}))
			}
		}
	}
	return all
}

func byIndex(before, after []any) []pair {
	pairs := make([]pair, max(len(before), len(after)))
	for i, v := range before {
		pairs[i].before = v
	}
	for i, v := range after {
		pairs[i].after = v
	}
	return pairs
}

// countPairs counts the pairs that have both sides, and for which test holds.
func countPairs(pairs []pair, test func(before, after any) bool) (n int) {
	for _, p := range pairs {
		if p.before != nil && p.after != nil && test(p.before, p.after) {
			n++
		}
	}
	return n
}

func mostPairs(before, after []any, fit func(before, after any) bool) (most int) {
	for _, pairs := range pairings(before, after, fit) {
		most = max(most, countPairs(pairs, anyPair))
	}
	return most
}

func anyPair(_, _ any) bool { return true }

func without[T any](list []T, i int) []T { return slices.Delete(slices.Clone(list), i, i+1) }
