// Package model describes a resource as a tree of nodes, and defines semantic
// equality at each node. It imports neither the SDK nor the framework.
//
// An adapter builds the [Node] tree from a schema, and helpers add an [Equality]
// to its nodes. A [View] then combines each attribute's prior and configured
// [Value] into a [Change]. Suppressors, rules and Read all query that Change, so
// they cannot disagree.
//
// # Comparison
//
// The comparison (compare.go) is directional: it reports whether the
// configuration asks for anything that the prior state lacks. Its result is a
// [Tribool], because an unknown value or condition can leave it open.
//
// Some declarations are not transitive. An omitted Computed field equals every
// prior value, and a match accepts several. Some also put a prior value that
// differs from the configuration into the plan. Those apply only if the
// [Confidence] in the enclosing elements is high enough.
//
// # Element matching
//
// The elements of a set, of an unordered list or of a list with a key have no
// index to compare by. A matcher (matcher.go) assigns each configured element at
// most one prior element. Its basic step, matchBy, matches the elements that are
// equal under a node, in three passes:
//
//  1. By exact fingerprint, so that an unchanged element gets its own prior value.
//  2. By normalized fingerprint, once for each form.
//  3. By search (matcher_search.go), for non-transitive declarations. A coarse
//     fingerprint first groups the candidates. It leaves out only what the element's
//     own conditions and omitted fields may ignore, so the groups stay small.
//
// Callers combine that step with projections of the element's node (projection.go):
//
//   - matchUnchanged matches whole elements. It decides whether a collection changes.
//     What it leaves may still be equal once unknown values are known (matcher_unknown.go).
//   - matchIdentical (matcher_identity.go) adds the elements that have the same unique
//     key. Only these matches are known to be the same element, so only they can receive
//     an ignored or computed prior value.
//   - matchEdited (matcher_edited.go) assigns the remaining elements for a rule. It never
//     moves a value: it only selects the reading of the edit that the rule evaluates.
//
// No pass scores how similar two elements are.
package model
