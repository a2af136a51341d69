// Package fwdifferential tests that fwequiv.Attach changes only what is declared.
//
// A seed generates a framework schema and a few steps, with custom plan modifiers
// that read siblings, defaults, unknown values, imports and drift. The steps run
// with and without Attach. Each step's action, planned value, replacing paths,
// CRUD requests, state and error must be equal.
//
// The first test declares nothing. The second adds one declared attribute, whose
// config varies among semantically equal values only in the run with Attach.
//
//	go test ./internal/testkit/fwdifferential -seeds 20000 -timeout 0 -v
//	go test ./internal/testkit/fwdifferential -seed 1234 -seeds 1
package fwdifferential
