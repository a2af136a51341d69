package setutil

import (
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

// Diff returns the items that only after has and those that only before has, each in its own
// order. Items with the same key are equal, and duplicates are significant: from [a, a] to
// [a], one a is removed.
func Diff[T any, K comparable](before, after []T, key func(T) K) (added, removed []T) {
	partners, spare := multiset.Pair(before, after, key)
	for i, j := range partners {
		if j == multiset.None {
			removed = append(removed, before[i])
		}
	}
	for _, j := range spare {
		added = append(added, after[j])
	}
	return added, removed
}

// Edit is an item that kept its key while its content changed.
type Edit[T any] struct{ Before, After T }

// DiffByKey is [Diff] for items that can be edited in place. An item whose key is on
// both sides is in changed if its content differs, and in no result otherwise. changed
// has the order of before. Where a key repeats, the items that did not change are
// paired first.
func DiffByKey[T any, K, C comparable](before, after []T, key func(T) K, content func(T) C) (added, removed []T, changed []Edit[T]) {
	type whole struct {
		key     K
		content C
	}
	after, before = Diff(before, after, func(item T) whole { return whole{key(item), content(item)} })

	partners, spare := multiset.Pair(before, after, key)
	for i, j := range partners {
		if j == multiset.None {
			removed = append(removed, before[i])
		} else {
			changed = append(changed, Edit[T]{before[i], after[j]})
		}
	}
	for _, j := range spare {
		added = append(added, after[j])
	}
	return added, removed, changed
}

// Key returns a key function, for [Diff] and [KeepOrder], that gives the same key to strings
// that are semantically equal under f. A string that f cannot parse equals only itself.
func Key(f equiv.Form) func(string) string {
	return func(s string) string { return model.NormalizeKey(f, s) }
}
