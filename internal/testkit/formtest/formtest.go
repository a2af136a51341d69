// Package formtest holds the checks that the tests of every form share.
package formtest

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/equiv"
)

// Pair is two spellings and whether they are the same value. All such labels are
// model-labelled.
type Pair struct {
	Reason        string
	State, Config string
	Same          bool
}

// Same returns a pair that must be equal.
func Same(reason, state, config string) Pair { return Pair{reason, state, config, true} }

// Differ returns a pair that must not be equal.
func Differ(reason, state, config string) Pair { return Pair{reason, state, config, false} }

// secret stands for a value that no error may quote.
const secret = "hunter2"

// Form checks f on each pair, both ways round, and checks the laws on their text
// and on seeded random edits of it.
func Form(t *testing.T, f equiv.Form, pairs []Pair) {
	t.Helper()
	t.Parallel()
	var texts []string
	for _, p := range pairs {
		if equiv.Equal(f, p.State, p.Config) != p.Same || equiv.Equal(f, p.Config, p.State) != p.Same {
			t.Errorf("%s: Equal(%q, %q) should be %t both ways", p.Reason, p.State, p.Config, p.Same)
		}
		Laws(t, f, p.State)
		Laws(t, f, p.Config)
		texts = append(texts, p.State, p.Config)
	}
	for seed := range 500 {
		Laws(t, f, edited(texts).Example(seed))
	}
}

// Match checks m on each pair, and that empty text matches only itself.
func Match(t *testing.T, m equiv.Match, pairs []Pair) {
	t.Helper()
	t.Parallel()
	for _, p := range pairs {
		if m(p.Config, p.State) != p.Same {
			t.Errorf("%s: match(%q, %q) should be %t", p.Reason, p.Config, p.State, p.Same)
		}
		MatchLaws(t, m, p.State)
		MatchLaws(t, m, p.Config)
	}
}

// MatchLaws checks what every Match promises, on one text.
func MatchLaws(t *testing.T, m equiv.Match, s string) {
	t.Helper()
	if !m(s, s) || s != "" && (m("", s) || m(s, "")) {
		t.Errorf("%q must match itself, and not empty text", s)
	}
}

// Laws checks what every Form promises, on one text.
func Laws(t *testing.T, f equiv.Form, s string) {
	t.Helper()
	canonical, err := f(s)
	if err != nil {
		if canonical != "" || strings.Contains(err.Error(), secret) {
			t.Errorf("%q gave %q and the error %q, which must not hold the value", s, canonical, err)
		}
		return
	}
	if again, err := f(canonical); again != canonical || err != nil {
		t.Errorf("%q gave %q, which gave %q and error %v", s, canonical, again, err)
	}
	if canonical == "" && strings.TrimSpace(s) != "" {
		t.Errorf("%q equals empty text, so removing it would be hidden", s)
	}
}

// Fuzz checks the laws, and any further checks, on text grown from pairs.
func Fuzz(f *testing.F, form equiv.Form, pairs []Pair, checks ...func(t *testing.T, s, canonical string)) {
	f.Helper()
	for _, p := range pairs {
		f.Add(p.State)
		f.Add(p.Config)
	}
	f.Fuzz(func(t *testing.T, s string) {
		Laws(t, form, s)
		if canonical, err := form(s); err == nil {
			for _, check := range checks {
				check(t, s, canonical)
			}
		}
	})
}

// edited draws one of texts with a few stretches replaced by troublesome ones.
func edited(texts []string) *rapid.Generator[string] {
	insert := rapid.OneOf(
		rapid.SampledFrom([]string{secret, "*" + secret, "&" + secret + ";", "<" + secret + ">", "", "\r\n", "\ufeff", "\xff"}),
		rapid.StringOfN(rapid.RuneFrom([]rune(" \t\r\n\"'\\/%#&!-+.,:=[]{}<>019eE")), 1, 2, -1),
		rapid.StringN(1, 2, -1),
	)
	return rapid.Custom(func(t *rapid.T) string {
		s := rapid.SampledFrom(texts).Draw(t, "text")
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			from := rapid.IntRange(0, len(s)).Draw(t, "from")
			to := min(len(s), from+rapid.IntRange(0, 2).Draw(t, "length"))
			s = s[:from] + insert.Draw(t, "insert") + s[to:]
		}
		return s
	})
}
