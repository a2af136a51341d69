// Package sdkdifferential tests that customizediff.Attach changes only what is declared.
//
// A seed generates an SDKv2 schema and a few steps, with a custom CustomizeDiff, custom
// hashes and suppressors, StateFunc, defaults, ForceNew, unknown values, imports and drift.
// The steps run with and without Attach. Each step's action, planned value, replacing
// paths, CRUD input, state and error must be equal, unless a repair in repairs_test.go
// explains the difference by a failure of the plain SDK in that step. After a repair the
// states differ, so later steps must only plan each edit and add no replacement.
//
// The first test declares nothing. The second adds one declared attribute, whose
// config varies among semantically equal values only in the run with Attach.
//
//	go test ./internal/testkit/sdkdifferential -seeds 20000 -timeout 0 -v
//	go test ./internal/testkit/sdkdifferential -seed 1234 -seeds 1
package sdkdifferential
