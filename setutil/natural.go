package setutil

import (
	"cmp"
	"strings"
)

// CompareNatural compares strings in natural order, for slices.SortFunc: a run of
// digits is one number, of any length, so "port2" comes before "port10".
// Everything else is compared byte by byte. It returns 0 only for identical
// strings, so the order is fixed: "a01" comes before "a1".
func CompareNatural(a, b string) int {
	for i, j := 0, 0; ; {
		switch {
		case i == len(a) && j == len(b):
			return strings.Compare(a, b)
		case i == len(a) || j == len(b):
			return cmp.Compare(len(a)-i, len(b)-j)
		case isDigit(a[i]) && isDigit(b[j]):
			var m, n string
			m, i = numberAt(a, i)
			n, j = numberAt(b, j)
			if len(m) != len(n) {
				return cmp.Compare(len(m), len(n))
			}
			if m != n {
				return strings.Compare(m, n)
			}
		case a[i] != b[j]:
			return cmp.Compare(a[i], b[j])
		default:
			i, j = i+1, j+1
		}
	}
}

// numberAt returns the digits at s[start:] without leading zeros, and their end.
func numberAt(s string, start int) (digits string, end int) {
	for start < len(s) && s[start] == '0' {
		start++
	}
	for end = start; end < len(s) && isDigit(s[end]); {
		end++
	}
	return s[start:end], end
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
