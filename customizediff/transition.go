package customizediff

import (
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Transition is a kind of change to one value, for [ForceNewOn], [Forbid] and
// [Makes]. Its While method adds a condition, and its At method selects
// a value inside a JSON or YAML string. See [rule.Transition], which has
// the details of each.
type Transition = rule.Transition

var (
	// AnyChange is every real change, including the first value and false to true.
	AnyChange Transition = rule.AnyChange

	// Cleared is a value being deleted, or a string or collection being emptied.
	Cleared Transition = rule.Cleared

	// ToOrFromEmpty is a string or collection becoming empty, or ceasing to be.
	ToOrFromEmpty Transition = rule.ToOrFromEmpty

	// ChangedOnceSet is any change to a value that was not null, "", 0, false or empty.
	// To include those, use [AnyChange].
	ChangedOnceSet Transition = rule.ChangedOnceSet

	// TurnedOn is a bool going from false or null to true.
	TurnedOn Transition = rule.TurnedOn

	// TurnedOff is a bool going from true to false or null.
	TurnedOff Transition = rule.TurnedOff

	// Decreased is an int or a float getting smaller.
	Decreased Transition = rule.Decreased

	// QuantityDecreased is a number in a string getting smaller: "1Gi" to "1000Mi".
	QuantityDecreased Transition = rule.QuantityDecreased

	// VersionDecreased is a downgrade: "6.9" to "6.2", but not to "6.10".
	VersionDecreased Transition = rule.VersionDecreased

	// CIDRShrunk is a range getting fewer addresses: "10.0.0.0/16" to "10.0.0.0/24".
	CIDRShrunk Transition = rule.CIDRShrunk

	// ElementRemoved is a list or set losing an element, or a map losing a key.
	ElementRemoved Transition = rule.ElementRemoved

	// NotAppended is any change to a list except adding to its end.
	NotAppended Transition = rule.NotAppended

	// CountChanged is a change in the number of blocks or elements. It is all that
	// static ForceNew means on a block.
	CountChanged Transition = rule.CountChanged
)

// From is any change away from one of values. Null counts as "" or 0.
func From[T ~string | ~int | ~int64](values ...T) Transition { return rule.From(values...) }

// To is a change to one of values. Null counts as "" or 0.
func To[T ~string | ~int | ~int64](values ...T) Transition { return rule.To(values...) }

// FromTo is a change from one value to one of the others.
func FromTo[T ~string | ~int | ~int64 | ~bool](from T, to ...T) Transition {
	return rule.FromTo(from, to...)
}

// Outside is any change that is not in allowed, which lists for each prior value
// the values that it may become. To allow a first value, list it under "" or 0.
func Outside[T ~string | ~int | ~int64](allowed map[T][]T) Transition { return rule.Outside(allowed) }

// RankDecreased is a string moving to an earlier index in ranks, which go from lowest to highest.
func RankDecreased(ranks ...string) Transition { return rule.RankDecreased(ranks...) }

// ElementRemovedBy is [ElementRemoved] for strings that are compared under f. It
// is needed only where no helper of this library declares that form on the attribute.
func ElementRemovedBy(f equiv.Form) Transition { return rule.ElementRemovedBy(f) }

// Custom is a change for which isMade returns true. It is called only for a real
// change, and only once the new value is wholly known.
func Custom[T Value](isMade func(before, after T) bool) Transition { return rule.Custom(isMade) }
