// Package plantest plans, applies and refreshes one resource in a Go test. It
// takes milliseconds and needs no CLI. It also audits a provider, and compares
// two versions of one.
//
// A [Case] is a list of steps. Each step has a config in HCL, and the action that
// its plan must show. [Run] calls the provider through plugin protocol 5 or 6, in
// Terraform's order, and checks each response against its contract. It plans again
// after every apply. To run the same case on a real CLI, set [Case.Engine] or the
// environment variable PLANTEST_ENGINE.
//
// To test one terraform-plugin-framework resource with no provider, use package
// [github.com/tfschemakit/tfschemakit/plantest/fwtest].
//
// [Auditor] and [Comparer] need no cases: they generate configs and states.
//
// A case has one resource, so there are no references, variables, data sources,
// count or for_each. Use terraform-plugin-testing for what happens between resources.
package plantest
