package customizediff

import (
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Rule is an argument of [Attach] or [Build]. One rule may serve many resources.
type Rule = rule.Rule

// ForceNewIf replaces the resource on any real change to paths while c is true.
// The paths must not have ForceNew in the schema. See [rule.ReplaceIf].
//
// On a block it replaces for an edit to any field. Static ForceNew does not: it
// only counts the blocks, as [CountChanged] does.
func ForceNewIf(c Condition, paths ...string) Rule { return rule.ReplaceIf(c, paths...) }

// ForceNewOn replaces the resource when a value at paths makes the transition t.
// The paths must not have ForceNew in the schema. See [rule.ReplaceOn].
func ForceNewOn(t Transition, paths ...string) Rule { return rule.ReplaceOn(t, paths...) }

// ReplaceIfUnknown makes r replace at once where its decision depends on an
// unknown value. See [rule.ReplaceIfUnknown].
func ReplaceIfUnknown(r Rule) Rule { return rule.ReplaceIfUnknown(r) }

// Warn makes r report warnings in place of errors. SDKv2 cannot return a warning from a
// plan, so one that needs the prior state appears during apply. See [rule.Warn].
func Warn(r Rule) Rule { return rule.Warn(r) }

// Forbid fails the plan, with reason, when a value at paths makes the transition t. See [rule.Forbid].
func Forbid(t Transition, reason string, paths ...string) Rule {
	return rule.Forbid(t, reason, paths...)
}

// PairBy declares the field, or the fields joined by commas, that identify a
// block of the list or set at path. Every rule and helper on that list then
// follows a block wherever it moves. forms is nil unless a field has a
// custom suppressor. See [rule.PairBy].
func PairBy(path, key string, forms map[string]equiv.Form) Rule {
	return rule.PairBy(path, key, forms)
}

// ComputedIf plans top-level Computed attributes as known after apply while c
// is true or unknown. See [rule.ComputedIf].
func ComputedIf(c Condition, paths ...string) Rule { return rule.ComputedIf(c, paths...) }

// SetIf plans value for a top-level Computed attribute while c is true, unless the
// config sets it. Update sees that as a change. See [rule.SetIf].
func SetIf[T ~string | ~bool | ~int | ~int64 | ~float64](c Condition, path string, value T) Rule {
	return rule.SetIf(c, path, value)
}

// SetFrom plans a value derived from inputs for a top-level Computed attribute. It is
// unknown while any input is. See [rule.SetFrom].
func SetFrom[In Value, Out ~string | ~bool | ~int | ~int64 | ~float64](path string, derive func(inputs []In) (value Out, isSet bool), inputs ...string) Rule {
	return rule.SetFrom(path, derive, inputs...)
}

// TrackWriteOnly plans an update when the write-only value at path changes. It stores a
// salted digest at digestPath, so test d.HasChange(digestPath) in Update. See [rule.TrackWriteOnly].
func TrackWriteOnly(path, digestPath string) Rule { return rule.TrackWriteOnly(path, digestPath) }

// Renamed is a [Rule] that accepts an attribute under its old or its new name. See [rule.Renamed].
type Renamed = rule.Renamed

// ProviderDefault plans a value from the provider's configuration, such as its
// region, for a top-level Optional and Computed string that the configuration omits.
// See [rule.ProviderDefault].
func ProviderDefault(path string, getValue func(meta any) (value string, isKnown bool)) Rule {
	return rule.ProviderDefault(path, getValue)
}

// Conflicts lets the configuration set at most one of paths. Unlike ConflictsWith, it
// can name a map key or a field in each block. See [rule.Conflicts].
func Conflicts(paths ...string) Rule { return rule.Conflicts(paths...) }

// AtLeastOneOf requires that the configuration set one or more of paths. See [rule.AtLeastOneOf].
func AtLeastOneOf(paths ...string) Rule { return rule.AtLeastOneOf(paths...) }

// ExactlyOneOf requires that the configuration set one of paths, and no more. See [rule.ExactlyOneOf].
func ExactlyOneOf(paths ...string) Rule { return rule.ExactlyOneOf(paths...) }

// RequiredIf requires that the configuration set each of paths while c is true. The user
// reads reason. See [rule.RequiredIf].
func RequiredIf(c Condition, reason string, paths ...string) Rule {
	return rule.RequiredIf(c, reason, paths...)
}

// ForbiddenIf requires that the configuration set none of paths while c is true. "", 0,
// false and [] count as set. See [rule.ForbiddenIf].
func ForbiddenIf(c Condition, reason string, paths ...string) Rule {
	return rule.ForbiddenIf(c, reason, paths...)
}

// InvalidIf rejects the configuration while c is true, and points at path. See [rule.InvalidIf].
func InvalidIf(c Condition, reason, path string) Rule { return rule.InvalidIf(c, reason, path) }

// Unique requires that no two elements under the last * of path have the same
// value there, as in Unique("tag.*.key"). See [rule.Unique].
func Unique(path string) Rule { return rule.Unique(path) }

// UniqueBy is [Unique] for strings that are compared under f.
func UniqueBy(f equiv.Form, path string) Rule { return rule.UniqueBy(f, path) }

// DisjointKeys lets a key be in only one of the maps at paths. See [rule.DisjointKeys].
func DisjointKeys(paths ...string) Rule { return rule.DisjointKeys(paths...) }
