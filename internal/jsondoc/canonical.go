// Package jsondoc reads JSON exactly and writes it in one canonical representation:
// compact, with names in order, the fewest escapes, and numbers as
// [parse.Decimal] prints them.
//
// The jsontext library decides what is valid JSON. This package normalizes only text
// that the library has accepted.
package jsondoc

import (
	"bytes"
	"sync"
)

var rewriters = sync.Pool{New: func() any { return new(rewriter) }}

// Canonical returns the canonical representation of a document. It rejects duplicate
// names, invalid UTF-8, lone surrogates, nesting deeper than 10,000, and text
// beyond the size limit.
func Canonical(s string) (string, error) {
	return CanonicalWith(s, nil)
}

// CanonicalWith is [Canonical], loosened by rules.
func CanonicalWith(s string, rules *Rules) (string, error) {
	r := rewriters.Get().(*rewriter)
	defer rewriters.Put(r)
	canonical, err := r.rewrite(s, rules)
	return string(canonical), err
}

// Equal reports whether two documents have one canonical representation, without
// allocating either.
func Equal(a, b string) bool {
	first, second := rewriters.Get().(*rewriter), rewriters.Get().(*rewriter)
	defer rewriters.Put(first)
	defer rewriters.Put(second)
	one, err := first.rewrite(a, nil)
	if err != nil {
		return false
	}
	other, err := second.rewrite(b, nil)
	return err == nil && bytes.Equal(one, other)
}
