package fwequiv

import (
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/fw"
)

// OmittedIs declares the value that the server gives an omitted string, number
// or bool. With OmittedIs(40), state stays null when the API returns 40, and
// rules read an omitted argument as 40. For an API that returns 0 or false in
// place of null, use OmittedIs(0) or OmittedIs(false).
//
// Adding or deleting an explicit 40 is an update that replaces nothing, because
// Terraform does not let a provider suppress it. If the attribute is also
// Computed, the plan has 40 in place of null, and that edit is no change.
func OmittedIs[T ~string | ~bool | ~int | ~int32 | ~int64 | ~float64](serverDefault T) Modifier {
	return newAttachedModifier("OmittedIs", declare.OmittedIs(serverDefault))
}

// OmittedKeeps declares that an omitted argument keeps its prior value, also in
// an update. Unlike UseStateForUnknown, it can be an argument of [When].
//
// The attribute must be Optional and Computed. Terraform allows a value for no other omitted argument.
func OmittedKeeps() Modifier {
	return newAttachedModifier("OmittedKeeps", func(c declare.Context) {
		declare.PreservesOmitted(c)
		if !c.Node.Computed && !c.Node.IsMapEntry {
			c.Errorf("needs an attribute that is Optional and Computed")
		}
		c.Node.Removable = false
	})
}

// ResetOnRemoval is for an Optional and Computed attribute with no Default.
// Deleting the argument from the config plans an update. An argument that was
// never configured keeps the server's value, which stays known in an update.
//
// The update plans the value of [OmittedIs], if the attribute has that too.
// Otherwise the planned value is unknown, which tells Update to reset it.
//
// Private state records what the last create or update configured. Terraform
// stores nothing for an empty plan, so an argument that has been in no apply, as
// after an import, counts as never configured.
func ResetOnRemoval() Modifier {
	return newAttachedModifier("ResetOnRemoval", fw.DeclareResetOnRemoval)
}

// OmittedBlockIsDefault declares that an absent object equals one in which each
// field is omitted, empty, computed, or at its Default or its [OmittedIs]. When
// the API returns such an object, state stays without it.
//
// Put it on a single nested attribute or block, or on a list or set of them.
// Adding or deleting such an object in the config is an update that replaces nothing.
func OmittedBlockIsDefault() Modifier {
	return newAttachedModifier("OmittedBlockIsDefault", declare.DefaultBlockEqualsAbsent(false))
}

// OmittedBlockIsZero is [OmittedBlockIsDefault] for an API that omits zero
// values. A field that is 0 or false then counts as omitted too.
func OmittedBlockIsZero() Modifier {
	return newAttachedModifier("OmittedBlockIsZero", declare.DefaultBlockEqualsAbsent(true))
}

// IgnoreDisabledBlock is [OmittedBlockIsDefault] for an object whose bool field
// flag is false, whatever its other fields are.
func IgnoreDisabledBlock(flag string) Modifier {
	return newAttachedModifier("IgnoreDisabledBlock", declare.DisabledBlockEqualsAbsent(flag), flag)
}
