package diffsuppress

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// IgnoreOrder suppresses a change that only reorders a list, at any depth of
// the schema. [a, b, c] equals [c, a, b], but not [a, b] or [a, a, b, c]. When
// anything else changes, Update receives the list in the configured order.
//
// Assign it to the list, not to its Elem. Blocks are compared field by field:
//
//   - An omitted field counts as its Default, or as its prior value if it is Computed.
//   - A field that has a helper is compared by that helper. Without
//     customizediff.Attach, that is true only of helpers that take no arguments.
//     For the others, see [IgnoreBlockOrder].
//   - If a reorder moves a write-only value and the resource has another change,
//     the reorder shows, so that Update finds each value beside its own block.
//
// If the configuration omits the list, the plan removes its elements. To preserve
// them, add [OmittedKeeps] with [Any].
func IgnoreOrder(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return ignoreOrder.Suppress(k, oldValue, newValue, d)
}

var ignoreOrder = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreOrder"), Declare: declare.Unordered})

// IgnoreOrderBy is [IgnoreOrder] for a list of strings that are compared under
// elem. With equiv.FoldCase, [a, B] equals [b, A], but not [a, A].
func IgnoreOrderBy(elem equiv.Form) schema.SchemaDiffSuppressFunc {
	if elem == nil {
		panic("diffsuppress.IgnoreOrderBy: the form is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreOrderBy", elem), Declare: unorderedBy(elem)})
}

func unorderedBy(elem equiv.Form) declare.Declaration {
	return declare.All(declare.Unordered, declare.EachElement(model.Form{Normalize: elem}))
}

// IgnoreExtra suppresses the removal of list elements that the server added,
// which isServerManaged selects. If it selects "default", a prior [a, default, b]
// equals a configured [a, b], but not [b, a] or [a].
//
// When anything else changes, Update receives exactly the configured list. For
// blocks, see [Blocks.IgnoreExtra].
func IgnoreExtra(isServerManaged func(element string) bool) schema.SchemaDiffSuppressFunc {
	if isServerManaged == nil {
		panic("diffsuppress.IgnoreExtra: the function is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreExtra"), Declare: declare.ServerElements(isServerManaged)})
}

// IgnoreOrderAndExtra is [IgnoreOrderBy] and [IgnoreExtra] at once: a prior
// [a, default, b] also equals [b, a].
func IgnoreOrderAndExtra(elem equiv.Form, isServerManaged func(element string) bool) schema.SchemaDiffSuppressFunc {
	if elem == nil || isServerManaged == nil {
		panic("diffsuppress.IgnoreOrderAndExtra: the form or the function is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreOrderAndExtra", elem), Declare: declare.All(unorderedBy(elem), declare.ServerElements(isServerManaged))})
}
