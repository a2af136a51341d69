// Package combined tests the helpers and rules together, on random resources.
//
// It has two generators. Each applies a few random steps to a provider with a fake
// API, and an oracle checks each step against docs/guarantees.md. The oracles share
// no code with the library. Only the files with sdk, framework or rules in their names import its helpers.
//
// A [Story] has a random nested schema, with forms, matches, server defaults, keys and rules:
//
//	go test ./internal/testkit/combined -run 'TestRandom|TestFramework(Blocks|Attributes)' -seeds 5000 -timeout 0 -v
//
// A [Scenario] has a fixed shape, with one collection of blocks, and more kinds of
// declaration: When, AtKey, StateFunc, write-only and sensitive attributes, the Ignore…
// helpers, composite keys, KeyAlias, DefaultLabels, Renamed, SetFrom, Warn, TrackWriteOnly
// and the framework's null rules. Its oracle also checks that no value moves to another
// element, and that no sensitive value is in a plan, a diagnostic or the decision log:
//
//	go test ./internal/testkit/combined -run 'TestScenarios_(SDK|Framework)' -seeds 1000 -timeout 0 -v
//
// A failure is shrunk, and printed with the flags that repeat it, such as -seed 1234 -seeds 1.
//
// # Limits of a Story
//
// These follow from SDKv2, whatever a library does:
//
//   - Terraform copies an omitted Optional and Computed field by index, so the
//     oracle accepts any value for it.
//   - d.Get cannot distinguish a zero from an omitted value. So an Optional and
//     Computed field is never zero, and one with a server default is zero only
//     at the top level, where CRUD can read the raw config.
//   - Static ForceNew replaces for a change from null to zero, so such a field
//     is zero only if it has a default. In a set or an unordered list with no
//     key, any real change may replace.
//   - d.Get returns an extra, empty block when a block that contains a map leaves a
//     set. CRUD drops that block.
//   - An unknown over a prior zero, in a list of blocks that has no other
//     change, is not planned. An unknown in a block of a set that resolves to its prior
//     value fails the apply if the set omits a field. Those steps run with known values.
//   - An unknown in unordered blocks fails the apply if they resolve to the prior ones,
//     and state has another order or representation. So does an unknown key that decides
//     whether a block keeps the API's longer value. These are counted, and do not fail the test.
//
// Inside a set, the only helpers of a Story are forms. An Optional and Computed set with ForceNew
// is never unknown, because the SDK plans no change for it and Attach does not repair that.
//
// # Limits of a Scenario
//
//   - A scenario ends at its first error. The applies that fail for an accepted reason are counted by
//     cause, and scenario_inconsistent.go lists the causes.
//   - Only one primitive is unknown in a step, and no two blocks have the same key.
//   - For blocks with no key, the oracle accepts a replacement and an update alike once any block changes.
package combined
