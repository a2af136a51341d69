package setutil

import (
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

// KeepOrder returns the items of remote in the order of prior, for a Read whose API returns a
// list in its own order. Items that prior lacks come last, in the natural order of their
// keys, so that an import always gives the same list.
//
// The result contains exactly the items of remote, duplicates included, so drift is still
// detected. If it is empty and prior is nil, it is nil, which the framework stores as null.
func KeepOrder[T any, K comparable](prior, remote []T, key func(T) K) []T {
	if prior == nil && len(remote) == 0 {
		return nil
	}
	partners, spare := multiset.Pair(prior, remote, key)
	ordered := make([]T, 0, len(remote))
	for _, j := range partners {
		if j != multiset.None {
			ordered = append(ordered, remote[j])
		}
	}

	type newcomer struct {
		key   string
		index int
	}
	newcomers := make([]newcomer, len(spare))
	for i, j := range spare {
		newcomers[i] = newcomer{keyText(key(remote[j])), j}
	}
	slices.SortFunc(newcomers, func(a, b newcomer) int {
		if order := CompareNatural(a.key, b.key); order != 0 {
			return order
		}
		return a.index - b.index
	})
	for _, n := range newcomers {
		ordered = append(ordered, remote[n.index])
	}
	return ordered
}

func keyText(key any) string {
	if text, ok := key.(string); ok {
		return text
	}
	return fmt.Sprintf("%+v", key)
}

// KeepSpelling returns remote with each item in the representation that prior has, where the
// two are semantically equal under f. It is [equiv.Keep] for a list or set. The order and
// number of items are those of remote; pass the result to [KeepOrder] to preserve the prior
// order too. An empty result is nil if prior is.
func KeepSpelling(f equiv.Form, prior, remote []string) []string {
	if prior == nil && len(remote) == 0 {
		return nil
	}
	partners, _ := multiset.Pair(remote, prior, Key(f))
	kept := make([]string, len(remote))
	for i, j := range partners {
		kept[i] = remote[i]
		if j != multiset.None {
			kept[i] = prior[j]
		}
	}
	return kept
}

// KeepKeys returns the entries of remote whose keys are in managed, for a map that the server
// or other tools also write to. Drift in a managed key is still detected.
//
// Pass the result of d.Get as managed. After an import that map is empty, and so is the
// result: the next plan then adds the configured keys. If managed is nil, so is the result,
// which the framework stores as null.
func KeepKeys[M, V any](managed map[string]M, remote map[string]V) map[string]V {
	if managed == nil {
		return nil
	}
	kept := make(map[string]V, len(managed))
	for key := range managed {
		if value, ok := remote[key]; ok {
			kept[key] = value
		}
	}
	return kept
}
