package diffsuppress

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

func init() {
	sdkv2.Register(TrimSpace, FoldCase, JSON, IgnoreOrder, IgnoreAfterCreate, IgnoreUnrecorded, OmittedKeeps)
}

func newSuppressor(part sdkv2.Part) schema.SchemaDiffSuppressFunc {
	return sdkv2.NewHelper(part).Func()
}

// Any declares all of fs on one attribute, and suppresses what any of them does.
// They may be custom suppressors.
//
// Two forms are tried one at a time. Under Any(TrimSpace, FoldCase), "a" equals "a "
// and "A", but not "A ". For that, use [By] with equiv.Chain. Helpers of different
// kinds work together: under Any(IgnoreOrder, FoldCase), [a, B] equals [b, A].
func Any(fs ...schema.SchemaDiffSuppressFunc) schema.SchemaDiffSuppressFunc {
	var parts []sdkv2.Part
	for _, f := range fs {
		if f == nil {
			panic("diffsuppress.Any: a suppressor is nil")
		}
		parts = append(parts, sdkv2.GetParts(f)...)
	}
	return sdkv2.NewHelper(parts...).Func()
}

// When applies f only while c is true:
//
//	diffsuppress.When(customizediff.Equals("tls", true), diffsuppress.OmittedIs(443))
//
// The condition's paths start at the resource. A * that leads to the attribute's
// own block means that block: "listener.*.tls". While the condition is unknown,
// nothing is suppressed. It cannot use Func. f may be a custom suppressor.
//
// When(c, OmittedIs(true)) is invalid, because the SDK plans nothing when an explicit false is deleted.
func When(c rule.Condition, f schema.SchemaDiffSuppressFunc) schema.SchemaDiffSuppressFunc {
	if f == nil {
		panic("diffsuppress.When: the suppressor is nil")
	}
	guard := declare.Guard(func(func(string) string) engine.Condition { return engine.Condition(c) })
	parts := sdkv2.GetParts(f)
	for i := range parts {
		parts[i].Source = decision.NewSource("diffsuppress.When", engine.Condition(c), parts[i].Source)
		parts[i].Guards = append(slices.Clip(parts[i].Guards), guard)
	}
	return sdkv2.NewHelper(parts...).Func()
}
