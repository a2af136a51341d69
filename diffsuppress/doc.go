// Package diffsuppress has DiffSuppressFuncs that suppress a diff only if the
// prior state already satisfies the configuration.
//
//	"policy": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.JSON},
//
// If you also pass the resource to customizediff.Attach:
//
//   - the helpers work in and on sets, and inside each other;
//   - rules compare values as the helpers do;
//   - state preserves the configured representation and order after Create, Read and Update;
//   - a helper that is invalid for its attribute panics. Without Attach it suppresses nothing.
//
// No helper suppresses a diff:
//
//   - on create, and inside a block that is being added or removed;
//   - for an unknown value;
//   - when the argument is deleted, unless you declared what it returns to;
//   - for a string that does not parse.
//
// Only the helpers named Ignore… suppress real differences, and only those that
// their names state.
//
// Do not use a suppressor for a value that the server chooses when the
// configuration has none. Make the attribute Optional and Computed.
package diffsuppress
