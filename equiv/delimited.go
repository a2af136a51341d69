package equiv

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var errSeparator = errors.New("the separator occurs inside an item")

// Delimited returns the Form for a string of items whose order is ignored. Each item is compared
// under elem. Duplicates and empty items are significant. The string does not parse if an item
// does not, or if the separator appears to be quoted, bracketed or escaped. For lines, chain
// [TrimSpace] before it. Delimited panics if sep is empty or elem is nil.
//
//	with "," and TrimSpace:
//	equal:     "blue,red" and "red, blue"
//	different: "a,b" and "a,b,b"; "a,b" and "a,b,"; "f(a,b),g(c,d)" and "f(a,d),g(c,b)"
func Delimited(sep string, elem Form) Form {
	requireForms("equiv.Delimited", elem)
	if sep == "" {
		panic("equiv.Delimited: the separator is empty")
	}
	return func(s string) (canonical string, err error) {
		if s == "" {
			return "", nil
		}
		items := strings.Split(s, sep)
		for i, item := range items {
			if items[i], err = elem(item); err != nil {
				return "", fmt.Errorf("item %d: %w", i+1, err)
			}
			if len(items) > 1 && isFragment(items[i]) {
				return "", errSeparator
			}
		}
		slices.Sort(items)
		canonical = strings.Join(items, sep)
		if !slices.Equal(strings.Split(canonical, sep), items) {
			return "", errSeparator
		}
		return canonical, nil
	}
}

// isFragment reports whether item looks like part of a longer one. Sorting such
// parts would hide their moving from one item to another.
func isFragment(item string) bool {
	inWord := func(i int) bool { return i >= 0 && i < len(item) && isWordByte(item[i]) }
	var open, quotes, backticks, apostrophes, typeArguments int
	for i, c := range []byte(item) {
		switch {
		case c == '(' || c == '[' || c == '{':
			open++
		case c == ')' || c == ']' || c == '}':
			open--
		case c == '"':
			quotes++
		case c == '`':
			backticks++
		case c == '\'' && (!inWord(i-1) || !inWord(i+1)): // not o'neil
			apostrophes++
		case c == '<' && inWord(i-1) && inWord(i+1) && !isDigit(item[i+1]): // map<k, but not <2.0 or cpu<5
			typeArguments++
		case c == '>' && typeArguments > 0:
			typeArguments--
		}
	}
	return open != 0 || typeArguments != 0 || (quotes|backticks|apostrophes)%2 == 1 || strings.HasSuffix(item, `\`)
}

func isWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || isDigit(c) || unicode.IsLetter(rune(c))
}
