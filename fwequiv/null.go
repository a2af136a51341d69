package fwequiv

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/fw"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/rule"
)

// NullEqualsEmpty is a rule for [Attach]. It declares that null equals "" and an
// empty collection, at and inside paths. With no paths it covers every attribute
// that does not have [NullIsDistinct].
//
// State then keeps null where the API returns an empty value, and the reverse.
// Terraform does not let a provider suppress an edit between the two, so that is
// an update. It never replaces the resource, also under the framework's
// RequiresReplace. If a real change would replace it, Update is not called.
func NullEqualsEmpty(paths ...string) rule.Rule {
	return newNullEqualityRule("fwequiv.NullEqualsEmpty", model.NullEqualsEmpty, paths)
}

// NullEqualsZero is [NullEqualsEmpty] with the semantics of SDKv2: null also
// equals 0 and false, and a null map value equals an absent key. A configured ""
// preserves the prior value of an Optional and Computed string that has no
// Default and is not in a set.
//
// Use it for a resource that is ported from SDKv2, whose state has zero values
// for omitted arguments. That state needs no upgrader.
func NullEqualsZero(paths ...string) rule.Rule {
	return newNullEqualityRule("fwequiv.NullEqualsZero", model.NullEqualsZero, paths)
}

func newNullEqualityRule(name string, equality model.NullEquality, paths []string) rule.Rule {
	return fw.NullEqualityRule{Source: decision.NewSource(name), Equality: equality, Paths: slices.Clone(paths)}
}

// NullIsDistinct excludes an attribute, and all inside it, from [NullEqualsEmpty]
// and [NullEqualsZero]. Use it where an empty value has a meaning of its own,
// such as an allow list that admits nothing. [OmittedBlockIsDefault], [IgnoreExtra]
// and [IgnoreUnrecorded] then also tell that value from null.
func NullIsDistinct() Modifier {
	return newAttachedModifier("NullIsDistinct", fw.DeclareNullIsDistinct)
}
