package parse

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func exact(t *testing.T, s string) *big.Rat {
	t.Helper()
	r, ok := new(big.Rat).SetString(s)
	if !ok {
		t.Fatalf("%q is not a number", s)
	}
	return r
}

func TestAgreesWithBigRat(t *testing.T) {
	t.Parallel()
	numbers := rapid.StringMatching(`[-+]?([019]{1,4}\.?[019]{0,3}|\.[019]{1,3})([eE][-+]?[0-5]{1,2})?`)
	for seed := range 2000 {
		a, b := numbers.Example(seed), numbers.Example(seed+1)
		x, errX := ReadDecimal(a)
		y, errY := ReadDecimal(b)
		if want := exact(t, a).Cmp(exact(t, b)); errX != nil || errY != nil || x.Cmp(y) != want || (x == y) != (want == 0) {
			t.Errorf("%s against %s: got %d, want %d; errors %v, %v", a, b, x.Cmp(y), want, errX, errY)
		}
		if exact(t, x.String()).Cmp(exact(t, a)) != 0 {
			t.Errorf("%s prints as %s", a, x)
		}
	}
}

func TestQuantityAgreesWithBigRat(t *testing.T) {
	t.Parallel()
	numbers := rapid.StringMatching(`-?[0-9]{1,25}(\.[0-9]{1,5})?`)
	for suffix, factor := range map[string]string{
		"": "1", "n": "1e-9", "u": "1e-6", "m": "1e-3", "k": "1e3", "M": "1e6", "G": "1e9", "T": "1e12", "P": "1e15", "E": "1e18", "E2": "100",
		"Ki": "0x1p10", "Mi": "0x1p20", "Gi": "0x1p30", "Ti": "0x1p40", "Pi": "0x1p50", "Ei": "0x1p60",
	} {
		for seed := range 100 {
			number := numbers.Example(seed)
			want := new(big.Rat).Mul(exact(t, number), exact(t, factor))
			if got, err := ReadQuantity(number + suffix); err != nil || exact(t, got.String()).Cmp(want) != 0 {
				t.Errorf("%s%s gave %s and error %v, want %s", number, suffix, got, err, want)
			}
		}
	}
}

func TestRefuses(t *testing.T) {
	t.Parallel()
	for _, s := range []string{"", ".", "-", "+-1", "1e", "e1", "1e1.5", "1e1_0", "1.2.3", "0x10", "1_000", " 1", "NaN", "Ki", "1e3Ki", "1e-1000000000000001", "1e99999999999999999999"} {
		if got, err := ReadDecimal(s); err == nil {
			t.Errorf("ReadDecimal(%q) = %s", s, got)
		}
		if got, err := ReadQuantity(s); err == nil {
			t.Errorf("ReadQuantity(%q) = %s", s, got)
		}
	}
}
