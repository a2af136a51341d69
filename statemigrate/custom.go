package statemigrate

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// OnlyIf runs steps if condition is true for the value at path. A missing value is passed as
// nil. condition must not modify its argument.
//
// With a * in path it is evaluated for each block, and the paths of steps must be inside
// that block:
//
//	OnlyIf("disk.*.type", Is("ssd"), Default("disk.*.iops", 3000))
func OnlyIf(path string, condition func(value any) bool, steps ...Step) Step {
	return Step{"OnlyIf", func(b *builder) action {
		if condition == nil {
			b.errorf("the condition for %q is nil", path)
		}
		at := b.source(path)
		split := len(at)
		for split > 0 && at[split-1].Kind != attrpath.Every {
			split--
		}

		outerScope, wasConditional := b.scope, b.isConditional
		b.scope, b.isConditional = slices.Concat(outerScope, at[:split]), true
		then := b.sequence(steps)
		b.scope, b.isConditional = outerScope, wasConditional

		return convert(at[:split], func(r *run, block any) (any, error) {
			v, err := lookup(block, at[split:])
			if isNull(v) {
				v = nil
			}
			if err != nil || !condition(v) {
				return block, err
			}
			return then(r, block)
		})
	}}
}

// Is returns a condition for [OnlyIf] that is true for a value equal to expected. Numbers are
// compared by value, and Is(nil) is true for a missing or null value.
func Is(expected any) func(value any) bool {
	expectedFingerprint := fingerprint(expected)
	return func(value any) bool { return fingerprint(value) == expectedFingerprint }
}

// Not negates a condition for [OnlyIf]. Not(Is("ssd")) is also true for a missing or null value.
func Not(condition func(value any) bool) func(value any) bool {
	if condition == nil {
		return nil // for OnlyIf to report
	}
	return func(value any) bool { return !condition(value) }
}

// Func returns a step that runs a custom upgrade function. f receives a copy of the state, or
// of the block if it is inside an [OnlyIf] with a *, and may modify and return it. Under
// [Attach] and [JSON], numbers are json.Number.
//
// Returning nil is an error. An error from f is shown to the user, so it must not contain values.
func Func(f schema.StateUpgradeFunc) Step {
	return Step{"Func", func(b *builder) action {
		if f == nil {
			b.errorf("the function is nil")
		}
		b.mutates = true
		b.recordDelete(nil)
		b.known = nil
		return func(r *run, v any) (any, error) {
			block, ok := v.(map[string]any)
			if !ok {
				return nil, newKindError("a block", v)
			}
			block, err := f(r.ctx, block, r.meta)
			if err == nil && block == nil {
				err = errors.New("the function returned no state")
			}
			return block, err
		}
	}}
}
