package fwequiv

import (
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/fw"
	"github.com/tfschemakit/tfschemakit/rule"
)

// When applies m only while c is true:
//
//	fwequiv.When(rule.Equals("tls", true), fwequiv.OmittedIs(443))
//
// The condition's paths start at the resource. A * that leads to the attribute's
// own object means that object: "listeners.*.tls". While the condition is unknown,
// m does not apply. The condition cannot use rule.Func.
//
// It panics if m is a [RequiresReplace], [Key], [ResetOnRemoval] or
// [NullIsDistinct]. For a conditional replacement, use rule.ReplaceIf.
func When(c rule.Condition, m Modifier) Modifier {
	helper := m.getHelper()
	if helper.RequiresReplace || m.hasPart("Key") || m.hasPart("ResetOnRemoval") || m.hasPart("NullIsDistinct") {
		panic("fwequiv.When: RequiresReplace, Key, ResetOnRemoval and NullIsDistinct cannot have a condition; to replace under one, use rule.ReplaceIf")
	}
	return newAttachedModifier("When", declare.When(
		func(func(string) string) engine.Condition { return engine.Condition(c) },
		func(context declare.Context) {
			before := context.Node.ServerDefault
			fw.Declare(context, helper.Parts)
			if context.Node.Computed && context.Node.ServerDefault.Primitive != before.Primitive {
				context.Errorf("cannot make OmittedIs conditional on a Computed attribute; use rule.SetIf")
			}
		}), engine.Condition(c), sourceList(helper.Parts))
}

// IgnoreAfterCreate is for a value that only Create uses, such as an initial
// password. Once the resource exists, a change to it is suppressed. State keeps
// the value if the API does not return it.
//
// Terraform does not let a provider plan null for a configured value, or the
// reverse. So these are updates, but never replacements:
//
//   - The first plan after an import. It records the configured value.
//   - Deleting the argument, unless the attribute is also Computed.
//   - A change to it while its object moves to another index of a list.
//
// In a list or set, it applies only to an object that has the same [Key], or whose
// other fields have not changed. So no object gets the secret of another.
func IgnoreAfterCreate() Modifier { return newAttachedModifier("IgnoreAfterCreate", declare.Ignored) }

// IgnoreUnrecorded is for a value that the API never returns, and whose change
// replaces the resource. While state has no value, as after an import, an update
// records the configured one and nothing is replaced. After that, a change counts
// as usual.
//
//	fwequiv.RequiresReplace(fwequiv.IgnoreUnrecorded())
//
// State keeps the value when the API returns null or "". With no [Key], it also does
// when other fields of its object drift: in an ordered list by index, and in a set or
// an unordered list if only one object has drifted.
func IgnoreUnrecorded() Modifier {
	return newAttachedModifier("IgnoreUnrecorded", declare.IgnoredWhileUnset)
}

// IgnoreWhile is [IgnoreAfterCreate] while the planned value of a sibling is one
// of values: IgnoreWhile("autoscale", true) on a node count.
//
// The sibling's path starts in the object that contains the attribute. Nothing is
// suppressed while the sibling is unknown.
//
// If the attribute has RequiresReplace, deleting it while it is ignored is an
// update. The resource is replaced after the first refresh in which it is not ignored.
func IgnoreWhile[T ~string | ~bool | ~int](sibling string, values ...T) Modifier {
	return ignoreBySibling("IgnoreWhile", sibling, len(values), func(path string) rule.Condition { return rule.OneOf(path, values...) })
}

// IgnoreUnless is [IgnoreWhile] for a sibling that is none of values:
// IgnoreUnless("type", "io1", "io2") on a disk's IOPS.
func IgnoreUnless[T ~string | ~bool | ~int](sibling string, values ...T) Modifier {
	return ignoreBySibling("IgnoreUnless", sibling, len(values), func(path string) rule.Condition {
		return rule.Not(rule.OneOf(path, values...))
	})
}

// IgnoreWhileSet is [IgnoreWhile] for a sibling that is anything but null, "",
// 0, false or an empty collection.
func IgnoreWhileSet(sibling string) Modifier {
	return ignoreBySibling("IgnoreWhileSet", sibling, 1, rule.IsSet)
}

func ignoreBySibling(name, sibling string, valueCount int, newCondition func(path string) rule.Condition) Modifier {
	validateSibling(name, sibling)
	if valueCount == 0 {
		panic("fwequiv." + name + ": no values are given for " + sibling)
	}
	return newAttachedModifier(name, declare.When(func(toAbsolutePath func(string) string) engine.Condition {
		return engine.Condition(newCondition(toAbsolutePath(sibling)))
	}, declare.Ignored), sibling)
}

func validateSibling(name, sibling string) {
	var errors errlist.List
	declare.CheckSibling(sibling, &errors)
	errors.Panic("fwequiv." + name)
}
