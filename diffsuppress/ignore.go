package diffsuppress

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

// IgnoreAfterCreate is for a value that only Create uses and the API never
// returns, such as a first password. Create receives it, and so does Update for
// a block that is being added. After that, or after an import, every change to
// it is ignored. That includes deleting it, and an unknown value.
//
// In a list of blocks it acts only where the block is known to be the prior one at
// that index. That is so if:
//
//   - the list has MaxItems 1;
//   - the block has the same key, declared with customizediff.PairBy or [Blocks.Key]; or
//   - none of the block's other fields has changed.
//
// Anywhere else Update receives the configured value, so no block gets another's secret.
func IgnoreAfterCreate(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return ignoreAfterCreate.Suppress(k, oldValue, newValue, d)
}

// IgnoreUnrecorded is for a value that the API never returns, and whose change replaces
// the resource. While state has no value, as after an import, an update records the
// configured one and nothing is replaced. After that, changing or deleting it is a
// change. SDKv2 plans nothing from null to 0 or false, and in a block cannot distinguish them,
// so such a value may stay unrecorded.
//
// Use it with customizediff.Attach, under which state keeps the value if Read empties
// it. If a change to the attribute would replace the resource, Update is not called only
// to record it. A resource with a SchemaFunc needs an Update, which may be schema.NoopContext.
//
// Without Attach, the SDK would replace the resource to record a value that has ForceNew.
// So there, and inside [Any] or [When], it records nothing and ignores later edits too.
func IgnoreUnrecorded(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return ignoreUnrecorded.Suppress(k, oldValue, newValue, d)
}

var (
	ignoreAfterCreate = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreAfterCreate"), Declare: declare.Ignored, Role: sdkv2.Ignores})
	ignoreUnrecorded  = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreUnrecorded"), Declare: declare.IgnoredWhileUnset})
)

// IgnoreWhile ignores every change to an attribute while a sibling is planned
// to have one of values: IgnoreWhile("autoscale", true) on a node count. It is
// [When] with [IgnoreAfterCreate], so the value still reaches Create.
//
// The sibling's path starts in the block around the attribute. It is read as a
// condition reads it, with its default and its own helper. Nothing is ignored
// while the sibling is unknown.
//
// If the sibling has a suppressor that is not from this library, both its prior
// and its configured value must be identical to one of values. Without
// customizediff.Attach, that is also true for a helper that takes arguments.
func IgnoreWhile[T ~string | ~bool | ~int](sibling string, values ...T) schema.SchemaDiffSuppressFunc {
	return newSiblingSuppressor("diffsuppress.IgnoreWhile", sibling, len(values), func(path string) rule.Condition {
		return rule.OneOf(path, values...)
	})
}

// IgnoreUnless is [IgnoreWhile] for a sibling that has none of values:
// IgnoreUnless("type", "io1", "io2") on a disk's IOPS.
//
// It ignores nothing if the sibling is a string whose suppressor it cannot read. Under
// that suppressor, any string might equal one of values.
func IgnoreUnless[T ~string | ~bool | ~int](sibling string, values ...T) schema.SchemaDiffSuppressFunc {
	return newSiblingSuppressor("diffsuppress.IgnoreUnless", sibling, len(values), func(path string) rule.Condition {
		return rule.Not(rule.OneOf(path, values...))
	})
}

// IgnoreWhileSet is [IgnoreWhile] for a sibling that has anything but "", 0,
// false or an empty collection. It suits a block whose presence switches a feature on.
func IgnoreWhileSet(sibling string) schema.SchemaDiffSuppressFunc {
	return newSiblingSuppressor("diffsuppress.IgnoreWhileSet", sibling, 1, rule.IsSet)
}

func newSiblingSuppressor(name, sibling string, valueCount int, newCondition func(path string) rule.Condition) schema.SchemaDiffSuppressFunc {
	var errs errlist.List
	declare.CheckSibling(sibling, &errs)
	if valueCount == 0 {
		errs.Addf("no values are given for %q", sibling)
	}
	errs.Panic(name)
	guard := func(fromResource func(string) string) engine.Condition {
		return engine.Condition(newCondition(fromResource(sibling)))
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource(name, sibling), Declare: declare.Ignored, Guards: []declare.Guard{guard}, Role: sdkv2.Ignores})
}
