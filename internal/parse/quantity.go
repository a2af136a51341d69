package parse

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

var errQuantity = errors.New("not a quantity such as 2, 750m, 5M or 1.5Gi")

var (
	powersOf10   = map[string]int64{"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
	powersOf1024 = map[string]uint{"Ki": 1, "Mi": 2, "Gi": 3, "Ti": 4, "Pi": 5, "Ei": 6}
)

// ReadQuantity reads a Kubernetes quantity: a number with an exponent, or with
// one of the suffixes n u m k M G T P E Ki Mi Gi Ti Pi Ei. Nothing is rounded.
func ReadQuantity(s string) (Decimal, error) {
	suffix := strings.TrimLeft(s, "+-.0123456789")
	number := s[:len(s)-len(suffix)]
	if power, ok := powersOf10[suffix]; ok {
		s = number + "e" + strconv.FormatInt(power, 10)
	}
	power, binary := powersOf1024[suffix]
	if binary {
		s = number
	}
	d, err := ReadDecimal(s)
	if errors.Is(err, errSyntax) {
		return Decimal{}, errQuantity
	}
	if binary {
		d = d.times(1 << (10 * power))
	}
	return d, err
}

// times multiplies digit by digit, since big.Int reads decimal text in more than
// linear time. A factor of up to 2^60 cannot overflow the carry.
func (d Decimal) times(factor uint64) Decimal {
	const factorDigits = 19
	if d.sign == 0 {
		return d
	}
	product := []byte(strings.Repeat("0", factorDigits) + d.digits)
	var carry uint64
	for i, digit := range slices.Backward(product) {
		carry += uint64(digit-'0') * factor
		product[i] = '0' + byte(carry%10)
		carry /= 10
	}
	digits := strings.TrimLeft(string(product), "0")
	d.point += int64(len(digits) - len(d.digits))
	d.digits = strings.TrimRight(digits, "0")
	return d
}
