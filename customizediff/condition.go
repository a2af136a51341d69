package customizediff

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Condition is a statement about the planned values of a resource. It is true,
// false, or unknown until apply. See [rule.Condition].
type Condition = rule.Condition

// Value lists the types in which your own functions can take an attribute. See [rule.Value].
type Value = rule.Value

var (
	// Always is true in every plan.
	Always Condition = rule.Always

	// Creating is true while the resource is being created.
	Creating Condition = rule.Creating
)

// Equals is true if the attribute at path has value. It compares as the attribute's
// helper does. See [rule.Equals].
func Equals(path string, value any) Condition { return rule.Equals(path, value) }

// OneOf is [Equals] for any one of values.
func OneOf[T ~string | ~bool | ~int | ~int64](path string, values ...T) Condition {
	return rule.OneOf(path, values...)
}

// IsSet is true if path leads to a block, or to anything but null, "", 0, false or an empty collection.
func IsSet(path string) Condition { return rule.IsSet(path) }

// IsConfigured is true if the configuration sets path, even to "", 0 or false.
func IsConfigured(path string) Condition { return rule.IsConfigured(path) }

// Matches is true if the string at path matches a regular expression. See [rule.Matches].
func Matches(path, pattern string) Condition { return rule.Matches(path, pattern) }

// Satisfies is true if test is true for the value at path. See [rule.Satisfies].
func Satisfies[T Value](path string, test func(T) bool) Condition { return rule.Satisfies(path, test) }

// Compare is true if test is true for the values at two paths. See [rule.Compare].
func Compare[A, B Value](a, b string, test func(A, B) bool) Condition {
	return rule.Compare(a, b, test)
}

// Changed is true if any of paths really changes. See [rule.Changed].
func Changed(paths ...string) Condition { return rule.Changed(paths...) }

// Makes is true if the value at path makes the transition t. See [rule.Makes].
func Makes(t Transition, path string) Condition { return rule.Makes(t, path) }

// Func is true if f returns true. f can call the API through meta. It
// runs at most once in a plan, and an error from it fails the plan.
//
// Name in reads the paths that it takes from d, because d reads an unknown value
// as zero. While any of them is unknown, so is the condition, and f is not called.
func Func(f func(ctx context.Context, d *schema.ResourceDiff, meta any) (bool, error), reads ...string) Condition {
	if f == nil {
		return rule.Func(nil, reads...)
	}
	return Condition(engine.Func(decision.NewSource("Func", f), func(r *engine.Run) (bool, error) { return f(r.Ctx, sdkv2.GetResourceDiff(r), r.Meta) }, reads))
}

// Not is true if c is false. It is unknown while c is.
func Not(c Condition) Condition { return rule.Not(c) }

// Or is true if any of conditions is, even while others are unknown.
func Or(conditions ...Condition) Condition { return rule.Or(conditions...) }

// And is true if all of conditions are. It is false if any is, even while others are unknown.
func And(conditions ...Condition) Condition { return rule.And(conditions...) }

// Prior evaluates c on the prior state, in place of the planned ones.
func Prior(c Condition) Condition { return rule.Prior(c) }
