package fwequiv

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfschemakit/tfschemakit/internal/fw"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Attach returns r with its modifiers and rules in effect. Call it in the
// function that creates the resource, and return the result itself. If a wrapper
// around the result hides ModifyPlan, the apply fails before it changes anything.
//
// Attach changes only the declared attributes: each top-level attribute that
// contains a [Modifier], or whose value a rule plans. The framework plans the rest.
//
// In a plan:
//
//   - A semantically equal edit is no change. If nothing else changes, the plan is empty.
//   - A custom plan modifier of a declared attribute gets the corrected value.
//     In a set, or under [Key] or [IgnoreOrder], it gets the prior value of the
//     matched element. Its request to replace is dropped for a semantically equal value.
//   - A computed value that rule.ComputedIf or rule.Reinstall names stays known,
//     unless that rule makes it unknown.
//   - The resource's own ModifyPlan runs last. Rules do not see what it plans.
//
// A custom modifier may be called twice in a plan: when a rule changes the plan,
// and to learn whether it forces an update beside a suppressed change.
//
// After Create, Read and Update, a semantically equal response keeps the planned
// or prior representation and order. Any other difference shows as drift, or as an
// inconsistent result. Null differs from "" and from an empty collection, unless
// the rules include [NullEqualsEmpty].
//
// The result has each optional method that r has, such as ImportState.
//
// Attach reads the schema and the rules once, when the resource type is first
// used. So a function in a rule must use its meta argument, which is the
// provider's data, and not a field of r. If a modifier or a rule is invalid for the
// schema, every request fails with a diagnostic that lists all such errors.
func Attach(r resource.Resource, rules ...rule.Rule) resource.Resource {
	if r == nil {
		panic("fwequiv.Attach: the resource is nil")
	}
	return fw.Attach(r, rules)
}

// ReinstallNeeded reports, in Update, whether the plan decided on a reinstall.
// In Create it is false. ctx is the context that Update received.
//
// It panics if r was not passed to [Attach].
func ReinstallNeeded(ctx context.Context, r rule.Reinstall) bool {
	isNeeded, ok := fw.GetDecision(ctx, r.String())
	if !ok {
		panic("fwequiv.ReinstallNeeded: call it in Update, with Update's context and a rule that Attach was given")
	}
	return isNeeded
}

func init() {
	fw.RegisterHelperLookup(func(v any) *fw.Helper {
		switch v := v.(type) {
		case Modifier:
			return v.getHelper()
		case *Modifier:
			return v.getHelper()
		case stringType:
			if v.form != nil {
				return v.form.helper
			}
		}
		return nil
	})
}
