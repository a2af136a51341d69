package equiv

import (
	"errors"
	"strconv"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errLeadingZero  = errors.New("a number with a leading zero may be octal or an identifier")
	errFloat32Range = errors.New("the number is beyond the range of float32")
	errBool         = errors.New("not true, false, 1 or 0")
)

// Number compares decimal numbers exactly, at any size. A leading zero, which may
// mean octal, does not parse; nor does an exponent beyond 10^15. The canonical string
// is plain digits, unless that takes more than 40 zeros of padding.
//
//	equal:     "4.32e+07" and "43200000"; "0.50" and ".5"; "-0" and "0"
//	different: "9007199254740995" and "9007199254740996"; "0644" and "644"; "0x10" and "16"
func Number(s string) (string, error) {
	s = parse.TrimSpace(s)
	d, err := parse.ReadDecimal(s)
	if err != nil {
		return "", err
	}
	if digits := strings.TrimLeft(s, "+-"); len(digits) > 1 && digits[0] == '0' && isDigit(digits[1]) {
		return "", errLeadingZero
	}
	return d.String(), nil
}

// Float32 compares decimal numbers after rounding them to float32, for an API that stores
// single precision. It accepts the syntax of [Number], and returns an error for a number
// beyond the range of float32. The canonical string is the shortest decimal that rounds
// to the same float32.
//
//	equal:     "0.001" and "0.0010000000474974513"; "16777217" and "16777216"
//	different: "0.001" and "0.0010000002"
func Float32(s string) (string, error) {
	s, err := Number(s)
	if err != nil {
		return "", err
	}
	rounded, err := strconv.ParseFloat(s, 32)
	if err != nil {
		return "", errFloat32Range
	}
	return Number(strconv.FormatFloat(rounded, 'e', -1, 32))
}

func isDigit(c byte) bool {
	return '0' <= c && c <= '9'
}

// Quantity compares quantities in the Kubernetes grammar, exactly: a number with an
// exponent, or with one of the suffixes n u m k M G T P E Ki Mi Gi Ti Pi Ei. The canonical
// string is that of [Number], with no suffix.
//
// In that grammar k, M, G and T are powers of 1000, so "1000G" equals "1T". For an API
// whose G is 1024 M that suppresses a real change: use [Units] there.
//
//	equal:     "1.5Ti" and "1536Gi"; "750m" and "0.75"; "5M" and "5e6"
//	different: "1m" and "1M"; "1Gi" and "1G"; "1G" and "1GB"
func Quantity(s string) (string, error) {
	d, err := parse.ReadQuantity(parse.TrimSpace(s))
	if err != nil {
		return "", err
	}
	return d.String(), nil
}

// Bool reads true, t and 1 as "true", and false, f and 0 as "false", in any case.
// Give other words to [Aliases].
//
//	equal:     "True" and "1"; "FALSE" and "false"
//	different: "yes" and "true"; "" and "false"
func Bool(s string) (string, error) {
	b, err := strconv.ParseBool(strings.ToLower(parse.TrimSpace(s)))
	if err != nil {
		return "", errBool
	}
	return strconv.FormatBool(b), nil
}
