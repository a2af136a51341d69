package equiv

import "github.com/tfschemakit/tfschemakit/internal/jsondoc"

// JSON compares JSON documents by value. It ignores whitespace, key order, escapes and
// the representation of numbers. The canonical string is compact, with sorted keys,
// and with numbers as [Number] formats them.
//
//	equal:     {"a":1,"b":"<"} and { "b": "\u003c", "a": 1.0 }
//	different: [1,2] and [2,1]; {"a":1} and {"a":"1"}; {"a":null} and {}; "" and {}
//
// It returns an error for:
//
//   - A duplicate key, since parsers disagree on which value to use.
//   - Invalid UTF-8 or a lone surrogate.
//   - More than 8 MiB, nesting deeper than 10,000, or an exponent beyond 10^15.
func JSON(s string) (string, error) {
	return jsondoc.Canonical(s)
}
