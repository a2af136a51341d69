package setutil

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// Hash returns a Set function under which strings that are semantically equal under f are one
// element. A string that f cannot parse equals only itself, and an unknown value equals no
// known value. With [equiv.Exact] it also hashes sets of numbers and bools.
//
// The SDK drops the second of two elements that have the same hash. Its own hash is a CRC32,
// which loses one of "plumless" and "buckeroo". This one has 63 bits, or 31 in a 32-bit
// build, and is the same in every process. Hashes are not stored, so a change of hash needs
// no state upgrade.
//
// Under customizediff.Attach, a suppressor such as diffsuppress.FoldCase on the set installs
// this hash. Hash panics if f is nil.
func Hash(f equiv.Form) schema.SchemaSetFunc {
	if f == nil {
		panic("setutil.Hash: the form is nil; use equiv.Exact to compare strings as they are")
	}
	return sdkv2.Hash(f)
}

// HashBlock returns a Set function for a set of the block r. It covers every Required and
// Optional field at any depth, so no edit is suppressed. It omits computed-only fields, which
// the configuration cannot set, unless r has no others.
//
// It compares a field under the form of that field's own suppressor or hash, and an inner list
// in any order if that has diffsuppress.IgnoreOrder. forms adds more, and may be nil. Its
// keys are paths from the block: "name", "cidrs.*", "target.0.host", `labels["team"]`. The
// path of a collection applies to each of its elements.
//
// A null or missing field equals its Default or zero value, as it does in the SDK. A string
// passes through its StateFunc. Without customizediff.Attach, the SDK's own limits apply: that
// function must be idempotent, a block that omits an Optional and Computed field can cause a
// perpetual diff, and an empty block can be lost when another block changes.
//
// HashBlock panics, listing every error, if a path does not lead to a string that it covers.
func HashBlock(r *schema.Resource, forms map[string]equiv.Form) schema.SchemaSetFunc {
	if r == nil {
		panic("setutil.HashBlock: the block is nil")
	}
	return sdkv2.HashBlock(r, forms)
}
