package diffsuppress

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// OmittedIs declares the value that the server gives an attribute which the
// configuration omits. With OmittedIs(40):
//
//   - a prior 40 equals an omitted argument;
//   - a configured 40 equals a state that has no value;
//   - an explicit 0 or "" is a change, and so is omitting the argument while state has 12.
//
// Under customizediff.Attach, deleting an explicit 0 or false is a change too,
// and rules read an omitted argument as the default. For a number, a bool or a string in a set,
// Create and Update then get the default from d.Get, and Read must store the real value.
func OmittedIs[T ~string | ~bool | ~int | ~int32 | ~int64 | ~float64](serverDefault T) schema.SchemaDiffSuppressFunc {
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.OmittedIs"), Declare: declare.OmittedIs(serverDefault), Role: sdkv2.Omits})
}

// OmittedKeeps declares that an omitted argument means "leave it as it is".
// Deleting the argument is then no change. Any configured value is compared as usual.
//
// Optional with Computed does much the same. Use OmittedKeeps where that does not work:
// under [When], or in a list of blocks, where Terraform gives a computed value to
// whichever block has the index. There it preserves a value only where the block is known to be
// the prior one, as [IgnoreAfterCreate] describes. If such a block has moved, the plan shows
// the value as removed, but Update receives it. It is invalid inside a set.
func OmittedKeeps(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return omittedKeeps.Suppress(k, oldValue, newValue, d)
}

var omittedKeeps = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.OmittedKeeps"), Declare: declare.PreservesOmitted, Role: sdkv2.Omits})

// OmittedBlockIs declares that an omitted block equals one that contains only
// defaults. That is a block in which each field is:
//
//   - omitted or empty;
//   - at its schema Default, or at the value of its [OmittedIs];
//   - at the value in serverDefaults, which may be nil. That map says the same as OmittedIs on each field; or
//   - Computed, in a prior block.
//
// With {"days": 7}, an omitted block equals {} and {days = 7}, whichever side has it.
// It does not equal {days = 30}, {days = 0} or a block that contains an unknown.
// An inner block is a difference, unless you give it a default, as with "retry.0.limit".
//
// Assign it to the list whose Elem is block. It panics, listing every error,
// if serverDefaults is invalid for block.
func OmittedBlockIs(block *schema.Resource, serverDefaults map[string]any) schema.SchemaDiffSuppressFunc {
	return newBlockSuppressor("diffsuppress.OmittedBlockIs", block,
		declare.PathOptions{FirstIsEvery: true}.OmittedIs(serverDefaults), declare.DefaultBlockEqualsAbsent(false))
}

// OmittedBlockIsZero is [OmittedBlockIs] for an API that omits zeros. An
// explicit 0 or false then also counts as omitted: an omitted block equals
// {enabled = false, days = 0}, but not {days = 1}.
func OmittedBlockIsZero(block *schema.Resource) schema.SchemaDiffSuppressFunc {
	return newBlockSuppressor("diffsuppress.OmittedBlockIsZero", block, declare.DefaultBlockEqualsAbsent(true))
}

// IgnoreDisabledBlock declares that an omitted block equals one whose bool
// field flag is false, whatever its other fields are. With "enabled", an omitted block
// equals {enabled = false, days = 30}, but not {enabled = true} or a block that contains
// an unknown. An omitted flag counts as its default.
//
// Assign it to the list whose Elem is block. To ignore the other fields while
// both sides have the block, give them [IgnoreWhile].
func IgnoreDisabledBlock(block *schema.Resource, flag string) schema.SchemaDiffSuppressFunc {
	return newBlockSuppressor("diffsuppress.IgnoreDisabledBlock", block, declare.DisabledBlockEqualsAbsent(flag))
}
