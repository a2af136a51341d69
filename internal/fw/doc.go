// Package fw adapts terraform-plugin-framework to the model and the rule engine.
//
// The framework plans every resource. ModifyPlan then replaces the planned value
// of each deferred attribute: a top-level attribute whose plan a declaration or
// a rule can affect. A plan has these phases:
//
//  1. The framework runs the plan modifiers, except those of deferred attributes
//     (guard.go). A replacement that a modifier requests cannot be withdrawn.
//  2. The planner builds each deferred attribute from the config and the prior
//     state (planner.go). Its custom modifiers then run in the framework's
//     order, each with the prior value of the matched element (modifiers.go).
//  3. The rules run. If there is no change, the prior state is restored (plan.go).
//
// After Create, Read and Update, a declared attribute of the response gets the
// planned or prior value wherever the two are semantically equal (response.go).
package fw
