package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// IsZero reports whether value is null, "", 0, false or an empty collection.
func IsZero(value cty.Value) bool {
	return terraform.IsNullOrEmpty(value) || value.RawEquals(cty.False) || value.RawEquals(cty.Zero)
}

// EqualIgnoringZero reports whether a and b are equal if null equals every zero
// value, as it does for an SDKv2 provider.
func EqualIgnoringZero(a, b cty.Value) bool {
	switch {
	case a.RawEquals(b), IsZero(a) && IsZero(b):
		return true
	case !terraform.IsKnownNonNull(a), !terraform.IsKnownNonNull(b):
		return false
	case !a.CanIterateElements(), !b.CanIterateElements(), a.LengthInt() != b.LengthInt():
		return false
	}
	unmatched := terraform.ListElements(b)
	for _, element := range terraform.ListElements(a) {
		i := slices.IndexFunc(unmatched, func(other terraform.Element) bool {
			return other.Step == element.Step && EqualIgnoringZero(element.Value, other.Value)
		})
		if i < 0 {
			return false
		}
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	return true
}
