package multiset_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

func TestPair(t *testing.T) {
	t.Parallel()
	const none = multiset.None
	for _, c := range []struct {
		reason          string
		a, b            string
		partners, spare []int
	}{
		{"nothing", "", "", nil, nil},
		{"reordered", "a b c", "c a b", []int{1, 2, 0}, nil},
		{"the key decides", "A", "a", []int{0}, nil},
		{"duplicates pair in order", "a a b", "a b a", []int{0, 2, 1}, nil},
		{"duplicates count", "a a b", "a b b", []int{0, none, 1}, []int{2}},
		{"only a", "a", "", []int{none}, nil},
		{"only b", "", "a a", nil, []int{0, 1}},
	} {
		a, b := strings.Fields(c.a), strings.Fields(c.b)
		partners, spare := multiset.Pair(a, b, strings.ToLower)
		if diff := cmp.Diff([][]int{c.partners, c.spare}, [][]int{partners, spare}, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: partners and spare (-want +got):\n%s", c.reason, diff)
		}
	}
}
