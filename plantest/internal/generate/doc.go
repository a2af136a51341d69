// Package generate produces valid configs, prior states and edits for a resource
// from its schema and from the provider's own diagnostics. The audit and the
// comparison share it.
//
// A [Node] tree describes the resource. Each node finds values that its validator
// accepts (values.go, hints.go). A [Generator] finds a valid config for each
// argument (generator.go, repair.go) and the state that applying it would leave
// (state.go). [ListEdits] returns the edits that a user could make, and
// [Generator.Minimize] reduces a reproduction. A [Session] sends the requests.
//
// # Values
//
// A config is the cty value that its HCL evaluates to, before conversion to a
// schema's type. So one config can be sent to two versions whose types differ.
//
//   - A body or a map is an object that has only the attributes that are set.
//   - A list, a set and the blocks of one name, in any nesting mode, are a tuple.
//   - A value that is unknown until apply is its final value with a mark.
//
// A state has the same form, except that a single block or a map of blocks is an
// object, as in JSON. [Convert] gives either one the type of a schema.
package generate
