package equiv

import (
	"cmp"
	"errors"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const maxUnitsBytes = 100

var (
	errUnits = errors.New("not a decimal number with a declared unit, of at most 100 bytes")

	unitsTerm = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *([^-+\d.\s]*) *`)
)

// Units returns the Form for an amount in the API's own units. multipliers gives the
// size of each unit, and its key "" the size of a number without a unit. Without that
// key, only 0 may omit the unit. Units are case-sensitive, and arithmetic is exact.
//
//	with {"h": 1, "d": 24, "w": 168}:
//	equal:     "1w", "7d", "7 d" and "168h"; "1.5d" and "1d12h"
//	different: "24" and "24h"; "1d" and "1D"
//
// The canonical string has the largest unit that gives an integer, or else the smallest
// that gives a finite decimal. A string of more than 100 bytes is an error.
//
// Units panics if multipliers is empty, a multiplier is not positive, or a unit contains
// a digit, a sign, a dot or whitespace.
func Units(multipliers map[string]int64) Form {
	table := unitTable{multipliers: maps.Clone(multipliers)}
	table.ascending = slices.SortedFunc(maps.Keys(multipliers), func(a, b string) int {
		return cmp.Or(cmp.Compare(multipliers[a], multipliers[b]), cmp.Compare(a, b))
	})
	var errs errlist.List
	if len(multipliers) == 0 {
		errs.Addf("multipliers is empty")
	}
	for _, unit := range table.ascending {
		if multipliers[unit] <= 0 {
			errs.Addf("the multiplier of unit %q must be positive, got %d", unit, multipliers[unit])
		}
		if unitsTerm.FindStringSubmatch("1" + unit)[2] != unit {
			errs.Addf("unit %q contains a digit, a sign, a dot or whitespace", unit)
		}
	}
	errs.Panic("equiv.Units")

	return func(s string) (string, error) {
		amount, ok := table.parseAmount(parse.TrimSpace(s))
		if !ok {
			return "", errUnits
		}
		canonical, ok := table.formatAmount(amount)
		if !ok || len(canonical) > maxUnitsBytes {
			return "", errUnits
		}
		return canonical, nil
	}
}

type unitTable struct {
	multipliers map[string]int64
	ascending   []string // the units, by multiplier
}

// parseAmount returns the sum of the terms of s, such as "1d" and "12h".
func (t unitTable) parseAmount(s string) (amount *big.Rat, ok bool) {
	unsigned, isNegative := cutSign(s)
	amount = new(big.Rat)
	if unsigned == "0" {
		return amount, true
	}
	if unsigned == "" || len(s) > maxUnitsBytes {
		return nil, false
	}
	for rest := unsigned; rest != ""; {
		term := unitsTerm.FindStringSubmatch(rest)
		if term == nil {
			return nil, false
		}
		number, unit := term[1], term[2]
		multiplier, isDeclared := t.multipliers[unit]
		if !isDeclared {
			return nil, false
		}
		if unit == "" && term[0] != unsigned { // the 30 of "1h30" may mean minutes
			return nil, false
		}
		addProduct(amount, number, big.NewRat(multiplier, 1))
		rest = strings.TrimPrefix(rest, term[0])
	}
	if isNegative {
		amount.Neg(amount)
	}
	return amount, true
}

func (t unitTable) formatAmount(amount *big.Rat) (formatted string, ok bool) {
	if amount.Sign() == 0 {
		return "0" + t.ascending[0], true
	}
	divideBy := func(unit string) *big.Rat { return new(big.Rat).Quo(amount, big.NewRat(t.multipliers[unit], 1)) }
	for _, unit := range slices.Backward(t.ascending) {
		if quotient := divideBy(unit); quotient.IsInt() {
			return quotient.RatString() + unit, true
		}
	}
	for _, unit := range t.ascending {
		quotient := divideBy(unit)
		if digitCount, isFinite := quotient.FloatPrec(); isFinite {
			return quotient.FloatString(digitCount) + unit, true
		}
	}
	return "", false
}
