// Package sdkv2 adapts terraform-plugin-sdk/v2 to the model and the rule engine.
//
// Attach (attach.go) reads the schema and its helpers into a model (schema.go), compiles the
// rules, and binds a copy of each declared attribute's schema to that model (bind.go).
// The SDK then calls into the model at four points:
//
//   - Suppressors (suppressor.go) and set hashes (hash.go), while it computes the diff.
//   - CustomizeDiff (diff_host.go), which runs the rules.
//   - Validation (binding.go), which runs their checks.
//   - The CRUD functions (crud.go), whose input and output are corrected.
//
// A suppressor also works without Attach (unattached.go). It then builds a model of
// its own attribute from what reflection can read of the schema.
//
// The SDK names values by flatmap keys. Only flat_key.go parses them.
package sdkv2
