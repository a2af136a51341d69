package setutil

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// Changes returns the members that this Create or Update adds to and removes from the list or
// set at path. T is as for [Slice]. Deleting the argument removes every member.
//
// The members of a set are compared by its Set function, so a semantically equal member is in
// neither result. Those of a list are compared exactly, in any order, and duplicates are
// significant. Under customizediff.Attach the attribute's suppressors apply too, and
// server-managed members are never removed.
//
// To compare them another way, pass [Members] to [Diff] or [DiffByKey].
func Changes[T any](d *schema.ResourceData, path string) (added, removed []T) {
	in, out := sdkv2.ReadMembers(d, path).Changes(func(v any) uint64 { return sdkv2.HashExact(as[T](v)) })
	return Slice[T](in), Slice[T](out)
}

// Members returns the members of the list or set at path before and after this
// Create or Update. T is as for [Slice].
//
// Prefer it to d.Get and d.GetChange for a set. Those can give an extra, empty
// block, and the output of a StateFunc in place of the configured string.
func Members[T any](d *schema.ResourceData, path string) (before, after []T) {
	members := sdkv2.ReadMembers(d, path)
	return Slice[T](members.Before), Slice[T](members.After)
}
