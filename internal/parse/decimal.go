package parse

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
)

const (
	// maxExponent keeps all arithmetic on exponents far inside an int64.
	maxExponent = 1e15
	// MaxZeroPadding is the most zeros that String writes in place of an exponent.
	MaxZeroPadding = 40
)

var (
	errSyntax   = errors.New("not a decimal number")
	errExponent = errors.New("the number's exponent is beyond 10^15")
)

// Decimal is the number 0.digits × 10^point. The zero value is 0, and equal
// numbers are ==. Every operation is linear in the digits: 1e999999999 is never expanded.
type Decimal struct {
	sign   int
	digits string // no zero at either end
	point  int64
}

// ReadDecimal reads a number such as 12, -0.5, +.5, 5. or 4.32E+07.
func ReadDecimal(s string) (Decimal, error) {
	d, more, err := splitDecimal(s)
	d.digits += more
	return d, err
}

// AppendCanonicalNumber appends what String gives for the number s. It does not allocate
// for numbers of ordinary length.
func AppendCanonicalNumber(b []byte, s string) ([]byte, error) {
	d, more, err := splitDecimal(s)
	return d.appendWith(b, more), err
}

// splitDecimal leaves the digits in two parts, since s may have a point between them.
func splitDecimal(s string) (d Decimal, more string, err error) {
	d.sign = 1
	if rest, ok := strings.CutPrefix(s, "-"); ok {
		d.sign, s = -1, rest
	} else {
		s = strings.TrimPrefix(s, "+")
	}
	whole, s := cutDigits(s)
	var fraction string
	if rest, ok := strings.CutPrefix(s, "."); ok {
		fraction, s = cutDigits(rest)
	}
	if whole == "" && fraction == "" {
		return Decimal{}, "", errSyntax
	}
	if d.point, err = parseExponent(s); err != nil {
		return Decimal{}, "", err
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		d.point -= int64(len(fraction))
		whole, fraction = strings.TrimLeft(fraction, "0"), ""
	}
	if whole == "" {
		return Decimal{}, "", nil
	}
	if d.point += int64(len(whole)); d.point-1 > maxExponent || d.point-1 < -maxExponent {
		return Decimal{}, "", errExponent
	}
	if d.digits, more = whole, strings.TrimRight(fraction, "0"); more == "" {
		d.digits = strings.TrimRight(whole, "0")
	}
	return d, more, nil
}

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return s[:n], s[n:]
}

func parseExponent(s string) (int64, error) {
	if s == "" {
		return 0, nil
	}
	if s[0] != 'e' && s[0] != 'E' {
		return 0, errSyntax
	}
	sign, unsigned := int64(1), strings.TrimPrefix(s[1:], "+")
	if rest, ok := strings.CutPrefix(s[1:], "-"); ok {
		sign, unsigned = -1, rest
	}
	digits, rest := cutDigits(unsigned)
	if digits == "" || rest != "" {
		return 0, errSyntax
	}
	var exponent int64
	for _, digit := range []byte(digits) {
		if exponent = 10*exponent + int64(digit-'0'); exponent >= 1<<59 {
			return 0, errExponent
		}
	}
	return sign * exponent, nil
}

// Cmp returns -1, 0 or +1 as d is less than, equal to or greater than other.
func (d Decimal) Cmp(other Decimal) int {
	if d.sign != other.sign {
		return cmp.Compare(d.sign, other.sign)
	}
	return d.sign * cmp.Or(cmp.Compare(d.point, other.point), strings.Compare(d.digits, other.digits))
}

// String formats d as a JSON number. It uses an exponent only where plain digits
// would need more than 40 zeros of padding.
func (d Decimal) String() string {
	return string(d.Append(make([]byte, 0, 32)))
}

// Append appends the text of String to b.
func (d Decimal) Append(b []byte) []byte { return d.appendWith(b, "") }

// appendWith is Append for a number whose digits go on in more.
func (d Decimal) appendWith(b []byte, more string) []byte {
	const zeros = "0000000000000000000000000000000000000000"
	if d.sign < 0 {
		b = append(b, '-')
	}
	switch n := int64(len(d.digits) + len(more)); {
	case n == 0:
		return append(b, '0')
	case d.point > n+MaxZeroPadding || d.point < -MaxZeroPadding:
		return strconv.AppendInt(append(d.appendDigits(b, more, 1), 'e'), d.point-1, 10)
	case d.point > 0:
		return append(d.appendDigits(b, more, int(min(d.point, n))), zeros[:max(0, d.point-n)]...)
	}
	return append(append(append(append(b, "0."...), zeros[:-d.point]...), d.digits...), more...)
}

// appendDigits puts a point after the first digits, unless no others follow.
func (d Decimal) appendDigits(b []byte, more string, first int) []byte {
	point := len(b) + first
	if b = append(append(b, d.digits...), more...); point < len(b) {
		b = append(b[:point+1], b[point:]...)
		b[point] = '.'
	}
	return b
}
