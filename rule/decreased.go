package rule

import (
	"cmp"
	"math/big"
	"net/netip"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// These are not a decrease:
//
//   - setting a value for the first time;
//   - deleting it, unless it returns to a smaller default. See [Cleared];
//   - a change to or from a string that does not parse. That is planned as an update, for the API to judge.
var (
	// Decreased is a number getting smaller.
	Decreased Transition = newDecrease("Decreased", orderedNumber, newReader(parseNumber), (*big.Float).Cmp)

	// QuantityDecreased is a number in a string getting smaller, with or without
	// a Kubernetes suffix: "1Gi" to "1000Mi", but not to "1024Mi".
	QuantityDecreased Transition = newDecrease("QuantityDecreased", engine.String, newReader(parse.ReadQuantity), parse.Decimal.Cmp)

	// VersionDecreased is a downgrade: "6.9" to "6.2" or "6.9-rc.1", but not to "6.10".
	VersionDecreased Transition = newDecrease("VersionDecreased", engine.String, newReader(parseVersion), (*version.Version).Compare)

	// CIDRShrunk is a range getting fewer addresses: "10.0.0.0/16" to
	// "10.0.0.0/24", but not to "10.1.0.0/16".
	CIDRShrunk Transition = newDecrease("CIDRShrunk", engine.String, newReader(countHostBits), cmp.Compare[int])
)

// RankDecreased is a string moving to an earlier index in ranks, which go from
// lowest to highest. A change to or from a string that is not ranked is no decrease.
func RankDecreased(ranks ...string) Transition {
	literals := engine.NewLiterals(ranks...)
	return newDecrease("RankDecreased", engine.String, func(change *model.Change, v model.Value) (int, bool) {
		rank := literals.Index(change, v)
		return rank, rank >= 0
	}, cmp.Compare[int])
}

func newDecrease[T any](name string, constraint engine.Constraint, read func(*model.Change, model.Value) (T, bool), compare func(a, b T) int) Transition {
	return newTransition(name, constraint,
		func(change *model.Change, prior model.Value) bool {
			_, ok := read(change, prior)
			return ok && !prior.IsNull()
		},
		func(change *model.Change, planned model.Value) bool {
			before, _ := read(change, change.GetPriorValue())
			after, ok := read(change, planned)
			return ok && !planned.IsNull() && compare(after, before) < 0
		})
}

// newReader parses a value as it is written, or else in its normalized representation.
func newReader[T any](parse func(string) (T, error)) func(*model.Change, model.Value) (T, bool) {
	return func(change *model.Change, v model.Value) (T, bool) {
		value, err := parse(strings.TrimSpace(v.Primitive))
		if err != nil {
			value, err = parse(change.Node.Normalize(v.Primitive))
		}
		return value, err == nil
	}
}

func parseNumber(s string) (*big.Float, error) {
	const terraformPrecision = 512
	f, _, err := big.ParseFloat(s, 10, terraformPrecision, big.ToNearestEven)
	return f, err
}

func parseVersion(s string) (*version.Version, error) { return version.NewVersion(s) }

func countHostBits(s string) (int, error) {
	canonical, err := equiv.CIDR(s)
	if err != nil {
		return 0, err
	}
	prefix, err := netip.ParsePrefix(canonical)
	return prefix.Addr().BitLen() - prefix.Bits(), err
}

var orderedNumber = engine.OfKinds("a number; for a string, use QuantityDecreased, VersionDecreased, CIDRShrunk or RankDecreased", model.Number)
