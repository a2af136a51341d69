package equiv

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

var errUTF8 = errors.New("not valid UTF-8")

// Exact is the Form under which a string equals only itself.
func Exact(s string) (string, error) {
	return s, nil
}

// TrimSpace ignores whitespace at both ends, as [strings.TrimSpace] defines it.
// It does not allocate.
//
//	equal:     "note" and "  note\r\n"
//	different: "a b" and "a  b"; "a\nb" and "a\r\nb"
func TrimSpace(s string) (string, error) {
	return strings.TrimSpace(s), nil
}

// LineEndings reads CRLF as LF. Any other carriage return is content.
//
//	equal:     "a\r\nb\r\n" and "a\nb\n"
//	different: "a\n" and "a"; "a\rb" and "a\nb"; "a\r\r\n" and "a\r\n"
func LineEndings(s string) (string, error) {
	if !strings.Contains(s, "\r\n") {
		return s, nil
	}
	return crlfToLF.Replace(s), nil
}

// Shortening CR CR LF would leave a new CRLF behind, so it is kept whole.
var crlfToLF = strings.NewReplacer("\r\r\n", "\r\r\n", "\r\n", "\n")

// CollapseSpace reads each run of spaces, tabs and line breaks as one space, and
// ignores those at the ends. It knows nothing of quotes or comments, so do not use
// it where they make spacing matter, as in scripts or SQL with string literals.
//
//	equal:     "x and y" and "  x\n\tand y\n"
//	different: "a b" and "ab"; a space and a no-break space
func CollapseSpace(s string) (string, error) {
	out := make([]byte, 0, len(s))
	gap := false
	for _, c := range []byte(s) {
		if isBlank(c) {
			gap = len(out) > 0
			continue
		}
		if gap {
			out, gap = append(out, ' '), false
		}
		out = append(out, c)
	}
	return string(out), nil
}

func isBlank(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// FoldCase ignores letter case, exactly as [strings.EqualFold] does, except that
// invalid UTF-8 does not parse. The canonical string is in lower case.
//
//	equal:     "DENY" and "deny"; "ÉCOLE" and "école"
//	different: "resume" and "résumé"; "straße" and "STRASSE"; "İ" and "i"
func FoldCase(s string) (string, error) {
	if !utf8.ValidString(s) {
		return "", errUTF8
	}
	return strings.Map(foldRune, s), nil
}

// UpperCase ignores letter case exactly as [FoldCase] does, but its canonical string is
// in upper case. Use it where you store or send the canonical string.
//
//	"tcp" and "Tcp" both give "TCP"
func UpperCase(s string) (string, error) {
	folded, err := FoldCase(s)
	return strings.Map(func(r rune) rune {
		if upper := unicode.ToUpper(r); foldRune(upper) == r { // not so for the dotless ı
			return upper
		}
		return r
	}, folded), err
}

// foldRune picks one of the runes that fold to r. ToLower alone would equate İ
// with i, and keep the two lower-case sigmas apart.
func foldRune(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	if unicode.SimpleFold(least) == least {
		return r
	}
	return unicode.ToLower(unicode.ToUpper(least))
}
