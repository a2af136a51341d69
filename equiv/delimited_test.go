package equiv_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var delimitedPairs = []formtest.Pair{
	same("order and blank", "blue,red", "red, blue"),
	same("natural against text order", "p1,p2,p10", "p1,p10,p2"),
	same("padded items", "a,b,c", " c , a , b "),
	same("ports", "443,80", "80,443"),
	same("apostrophe and whole brackets", "o'neil,f(a)", "f(a),o'neil"),
	differ("same length, item lost", "a,b", "a,a"),
	differ("boundary moved", "ab,c", "a,bc"),
	differ("duplicate", "a,b", "a,b,b"),
	differ("empty item", "a,b", "a,b,"),
	differ("separator alone", "", ","),
	differ("bracketed separator", "f(a,b),g(c,d)", "f(a,d),g(c,b)"),
	differ("quoted separator", `"a,b","c,d"`, `"a,d","c,b"`),
	differ("single-quoted separator", "'a,b','c,d'", "'a,d','c,b'"),
	differ("quotes inside the items", "x IN 'a,b' OR y,z IN 'c,d' OR w", "x IN 'a,d' OR w,z IN 'c,b' OR y"),
	differ("backticks", "`a,b`,`c,d`", "`a,d`,`c,b`"),
	differ("type arguments", "a:map<int,string>,b:map<date,bool>", "a:map<int,bool>,b:map<date,string>"),
	same("comparisons and whole type arguments", ">=1.0,<2.0,cpu<5,list<int>", "list<int>, cpu<5, <2.0, >=1.0"),
	differ("escaped separator", `a\,b,c`, `a\,c,b`),
}

func TestDelimited(t *testing.T) {
	formtest.Form(t, equiv.Delimited(",", equiv.TrimSpace), delimitedPairs)
}

func FuzzDelimited(f *testing.F) {
	formtest.Fuzz(f, equiv.Delimited(",", equiv.TrimSpace), delimitedPairs)
}

func TestDelimitedWithParsedItems(t *testing.T) {
	formtest.Form(t, equiv.Delimited(":", equiv.MAC), []formtest.Pair{
		differ("canonical items hold the separator", "02005eab0c01:02005eab0c02", "02005eab0c02:02005eab0c01"),
		differ("an item does not parse", "any:all", "all:any"),
	})
}

func TestDelimitedIgnoresOrderAndNothingElse(t *testing.T) {
	t.Parallel()
	form := equiv.Delimited(",", equiv.TrimSpace)
	lists := rapid.SliceOfN(rapid.StringMatching(`[ab]{1,2}`), 1, 4)
	for seed := range 500 {
		a, b := lists.Example(seed), lists.Example(seed+1000)
		if shuffled := rapid.Permutation(a).Example(seed); !equiv.Equal(form, strings.Join(a, ","), strings.Join(shuffled, ", ")) {
			t.Errorf("%q differs from its permutation %q", a, shuffled)
		}
		want := slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
		if got := equiv.Equal(form, strings.Join(a, ","), strings.Join(b, ",")); got != want {
			t.Errorf("Equal(%q, %q) = %t", a, b, got)
		}
	}
}
