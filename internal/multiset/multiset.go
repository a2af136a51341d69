// Package multiset compares lists whose order does not matter and whose
// duplicates do, in linear time.
package multiset

import "slices"

// None is the partner of an item that has no partner.
const None = -1

// Pair matches the items of a with the items of b that have the same key: the
// first with the first, the second with the second. For each item of a,
// partners holds an index into b, or None. spare lists, in order, the indexes
// of b that were left over. key is called once for each item.
func Pair[T any, K comparable](a, b []T, key func(T) K) (partners, spare []int) {
	// The items of b that share a key form a chain: first has its head, and
	// next its links. Both count from 1, so that 0 ends a chain.
	const taken = -1
	first, next := make(map[K]int, len(b)), make([]int, len(b))
	for i, item := range slices.Backward(b) {
		k := key(item)
		next[i], first[k] = first[k], i+1
	}

	partners = make([]int, len(a))
	for i, item := range a {
		k := key(item)
		j := first[k] - 1
		if partners[i] = j; j != None {
			first[k], next[j] = next[j], taken
		}
	}

	for j, link := range next {
		if link != taken {
			spare = append(spare, j)
		}
	}
	return partners, spare
}
