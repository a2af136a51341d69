package equiv

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

var errPrefixChanged = errors.New("the canonical text would have another prefix")

// ByPrefix returns the Form that chooses one of forms by how the string starts. It
// keeps the longest prefix that matches, and applies that prefix's form to the rest.
// The case of a prefix is significant. The prefix "" matches all other strings; without it,
// any other string is unchanged. ByPrefix panics if a form is nil.
//
//	with {"user:": FoldCase, "ip:": CIDR}:
//	equal:     "user:Pat@Example.com" and "user:pat@example.com"; "ip:192.0.2.7" and "ip:192.0.2.7/32"
//	different: "group:Ops" and "group:ops"; "User:pat" and "user:pat"
func ByPrefix(forms map[string]Form) Form {
	requireForms("equiv.ByPrefix", slices.Collect(maps.Values(forms))...)
	all := map[string]Form{"": Exact}
	maps.Copy(all, forms)
	longestFirst := slices.SortedFunc(maps.Keys(all), func(a, b string) int { return len(b) - len(a) })
	prefixOf := func(s string) string {
		return longestFirst[slices.IndexFunc(longestFirst, func(prefix string) bool { return strings.HasPrefix(s, prefix) })]
	}
	return func(s string) (string, error) {
		prefix := prefixOf(s)
		rest, err := all[prefix](s[len(prefix):])
		if err != nil {
			return "", err
		}
		if s = prefix + rest; prefixOf(s) != prefix {
			return "", errPrefixChanged
		}
		return s, nil
	}
}
