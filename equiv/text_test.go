package equiv_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var exactPairs = []formtest.Pair{
	same("identical", "a", "a"),
	differ("case", "a", "A"),
	differ("final newline", "a", "a\n"),
}

func TestExact(t *testing.T) { formtest.Form(t, equiv.Exact, exactPairs) }

var trimSpacePairs = []formtest.Pair{
	same("multi-line heredoc", "if ok:\n  run()", "if ok:\n  run()\n"),
	same("trailing blank", "GRANT read TO app", "GRANT read TO app "),
	same("final CRLF", "note", "note\r\n"),
	same("server adds newline", "note\n", "note"),
	same("indented heredoc, ends only", "Runs nightly.\n  See wiki.", "  Runs nightly.\n  See wiki.\n"),
	same("non-ASCII text", "größe", "größe\t\n"),
	differ("inner blank removed", "a b", "ab"),
	differ("value cleared", "note", "\n"),
	differ("first set", "", "note\n"),
	differ("a byte order mark breaks a shebang", "#!/bin/sh", "\ufeff#!/bin/sh"),
	differ("inner line ending", "a\nb", "a\r\nb"),
}

func TestTrimSpace(t *testing.T) { formtest.Form(t, equiv.TrimSpace, trimSpacePairs) }

var lineEndingsPairs = []formtest.Pair{
	same("CRLF in state", "one\r\ntwo\r\n", "one\ntwo\n"),
	same("blank line kept", "a: 1\n\nb: 2\n", "a: 1\r\n\r\nb: 2\r\n"),
	same("script", "#!/bin/sh\nexit 0\n", "#!/bin/sh\r\nexit 0\r\n"),
	same("both sides mixed", "x\r\ny\n", "x\ny\r\n"),
	differ("line break removed", "one\ntwo", "onetwo"),
	differ("break became blank", "one\ntwo", "one two"),
	differ("lone carriage return", "a\rb", "a\nb"),
	differ("doubled carriage return", "a\r\r\n", "a\r\n"),
	differ("final newline", "a\n", "a"),
}

func TestLineEndings(t *testing.T) { formtest.Form(t, equiv.LineEndings, lineEndingsPairs) }

func FuzzLineEndings(f *testing.F) { formtest.Fuzz(f, equiv.LineEndings, lineEndingsPairs) }

var collapseSpacePairs = []formtest.Pair{
	same("blank lines dropped", "select a,\nb from t", "select a,\n\n\nb from t"),
	same("tab expanded", "select a,    b", "select a,\tb"),
	same("reflowed", "x and y", "  x\n  and y\n"),
	same("mixed runs", "a b c", "a \t\n b\n\tc"),
	same("tab against blanks", "a\n\tb", "a\n    b"),
	differ("blank splits a token", "rm -r /srv/old", "rm -r /srv /old"),
	differ("case differs", "x y", "X Y"),
	differ("no-break space", "a b", "a\u00a0b"),
	differ("invalid bytes", "a \xff", "a \xfe"),
}

func TestCollapseSpace(t *testing.T) { formtest.Form(t, equiv.CollapseSpace, collapseSpacePairs) }

func FuzzCollapseSpace(f *testing.F) { formtest.Fuzz(f, equiv.CollapseSpace, collapseSpacePairs) }

var foldCasePairs = []formtest.Pair{
	same("lower-cased login", "pat@example.com", "Pat@Example.com"),
	same("ID re-cased", "/groups/WEB/items/a", "/Groups/web/items/A"),
	same("non-ASCII letter", "ÉCOLE", "école"),
	same("size name", "LARGE_V2", "Large_v2"),
	same("upper case in config", "deny", "DENY"),
	same("final sigma", "ΟΔΟΣ", "οδος"),
	differ("accents differ", "resume", "RÉSUMÉ"),
	differ("punctuation differs", "tier_1", "TIER-1"),
	differ("dotted capital I", "İ", "i"),
	differ("dotless i", "ı", "I"),
	differ("sharp s", "straße", "STRASSE"),
	differ("invalid bytes", "a\xff", "a\xfe"),
	differ("invalid byte against U+FFFD", "\xff", "\ufffd"),
}

func TestFoldCase(t *testing.T) { formtest.Form(t, equiv.FoldCase, foldCasePairs) }

func FuzzFoldCase(f *testing.F) { formtest.Fuzz(f, equiv.FoldCase, foldCasePairs) }

func TestFoldCaseAgreesWithEqualFold(t *testing.T) {
	t.Parallel()
	for r := range unicode.MaxRune + 1 {
		if !utf8.ValidRune(r) {
			continue
		}
		got, _ := equiv.FoldCase(string(r))
		other, _ := equiv.FoldCase(string(unicode.SimpleFold(r)))
		if got != other || !strings.EqualFold(got, string(r)) {
			t.Errorf("%U folds to %q, and its other case to %q", r, got, other)
		}
	}
}

func TestTrimSpaceDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { equiv.Equal(equiv.TrimSpace, " one\n", "two ") }); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

func TestUpperCaseEquatesWhatFoldCaseDoes(t *testing.T) {
	t.Parallel()
	for r := range rune(0x1f000) { // beyond the last letter that has a case
		upper, _ := equiv.UpperCase(string(r))
		if other, _ := equiv.UpperCase(string(unicode.SimpleFold(r))); other != upper || !strings.EqualFold(upper, string(r)) {
			t.Errorf("%U gives %q, and its other case %q", r, upper, other)
		}
	}
}
