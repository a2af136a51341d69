package setutil_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

func sorted(items []string) []string { return slices.Sorted(slices.Values(items)) }

func TestDiffAndKeep(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ reason, prior, remote, added, removed, ordered, spelled string }{
		{"nothing", "", "", "", "", "", ""},
		{"reordered", "c a b", "a b c", "", "", "c a b", "a b c"},
		{"respelled", "B a", "A b", "", "", "b A", "a B"},
		{"an import", "", "p10 p2", "p10 p2", "", "p2 p10", "p10 p2"},
		{"drift", "c b a", "z a d c", "z d", "b", "c a d z", "z a d c"},
		{"duplicates stay apart", "a b a", "a a b", "", "", "a b a", "a a b"},
		{"a duplicate more", "a b", "A a b", "a", "", "A b a", "a a b"},
		{"a duplicate less", "a b A", "b a", "", "A", "a b", "b a"},
		{"all gone", "a", "", "", "a", "", ""},
	} {
		prior, remote, key := strings.Fields(c.prior), strings.Fields(c.remote), setutil.Key(equiv.FoldCase)
		added, removed := setutil.Diff(prior, remote, key)
		var got []string
		for _, list := range [][]string{added, removed, setutil.KeepOrder(prior, remote, key), setutil.KeepSpelling(equiv.FoldCase, prior, remote)} {
			got = append(got, strings.Join(list, " "))
		}
		if diff := cmp.Diff([]string{c.added, c.removed, c.ordered, c.spelled}, got); diff != "" {
			t.Errorf("%s: added, removed, ordered, spelled (-want +got):\n%s", c.reason, diff)
		}
	}
}

func TestKeepOrderReturnsTheRemoteItems(t *testing.T) {
	t.Parallel()
	type rule struct{ Port, Rate int }
	got := setutil.KeepOrder([]rule{{443, 1}, {22, 1}}, []rule{{1000, 1}, {22, 9}, {80, 1}, {443, 1}}, func(r rule) int { return r.Port })
	if diff := cmp.Diff([]rule{{443, 1}, {22, 9}, {80, 1}, {1000, 1}}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestKeyKeepsUnparsedTextApart(t *testing.T) {
	t.Parallel()
	added, removed := setutil.Diff([]string{"{", "[", "[ 1 ]"}, []string{"[1]", "{", "{ "}, setutil.Key(equiv.JSON))
	if !slices.Equal(added, []string{"{ "}) || !slices.Equal(removed, []string{"["}) {
		t.Errorf("added %q, removed %q", added, removed)
	}
}

func TestDiffByKeyPairsUnchangedItemsFirst(t *testing.T) {
	t.Parallel()
	added, removed, changed := setutil.DiffByKey([]string{"a1", "a2", "a3"}, []string{"a2", "a4"},
		func(s string) byte { return s[0] }, func(s string) byte { return s[1] })
	if len(added) != 0 || !slices.Equal(removed, []string{"a3"}) || !slices.Equal(changed, []setutil.Edit[string]{{"a1", "a4"}}) {
		t.Errorf("added %q, removed %q, changed %q", added, removed, changed)
	}
}

func TestReadHelpersHideNoDrift(t *testing.T) {
	t.Parallel()
	lists, key := rapid.SliceOf(rapid.StringMatching(`[abc][0-9]{0,2}`)), setutil.Key(equiv.Exact)
	rapid.Check(t, func(t *rapid.T) {
		prior, remote := lists.Draw(t, "prior"), lists.Draw(t, "remote")
		kept := setutil.KeepOrder(prior, remote, key)
		added, removed := setutil.Diff(prior, remote, key)
		for law, pair := range map[string][2][]string{
			"the items are the remote ones": {sorted(kept), sorted(remote)},
			"the remote order has no say":   {kept, setutil.KeepOrder(prior, rapid.Permutation(remote).Draw(t, "shuffled"), key)},
			"the next read changes nothing": {kept, setutil.KeepOrder(kept, remote, key)},
			"the difference adds up":        {sorted(slices.Concat(prior, added)), sorted(slices.Concat(remote, removed))},
		} {
			if diff := cmp.Diff(pair[0], pair[1], cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s:\n%s", law, diff)
			}
		}
	})
}

func TestCompareNatural(t *testing.T) {
	t.Parallel()
	ascending := []string{"", "-", "0", "00", "2", "10", "99999999999999999998", "99999999999999999999", "A", "a", "a01", "a1", "a1b2", "a1b10", "a2", "ab", "é"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := setutil.CompareNatural(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("CompareNatural(%q, %q) = %d", a, b, got)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.StringMatching(`[-a0-2]{0,4}`)).Draw(t, "items")
		slices.SortFunc(items, setutil.CompareNatural)
		for i, a := range items {
			for _, b := range items[i:] {
				if setutil.CompareNatural(a, b) > 0 {
					t.Fatalf("the order is not transitive: %q", items)
				}
			}
		}
	})
}

func TestConversions(t *testing.T) {
	t.Parallel()
	type enum string
	for _, c := range []struct {
		reason    string
		got, want any
	}{
		{"nothing is an empty slice", setutil.Slice[string](nil), []string{}},
		{"a nil set", setutil.Slice[string]((*schema.Set)(nil)), []string{}},
		{"nil is the zero value", setutil.Slice[string]([]any{"a", nil}), []string{"a", ""}},
		{"an empty block", setutil.Slice[block]([]any{nil}), []block{nil}},
		{"to an enum", setutil.Slice[enum]([]string{"a"}), []enum{"a"}},
		{"from an enum", setutil.NewSet(schema.HashString, []enum{"a"}).List(), []any{"a"}},
		{"numbers", setutil.List([]int{1}), []any{1}},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Errorf("%s: -want +got:\n%s", c.reason, diff)
		}
	}
}
