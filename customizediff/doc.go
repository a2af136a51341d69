// Package customizediff is where an SDKv2 resource gets its helpers and rules.
// One call of [Attach] reads the helpers that are on the schema, and adds rules
// that replace the resource only when they must, reject a change, plan a computed
// value, or find a conflict in a config.
//
//	return customizediff.Attach(resource,
//		customizediff.ForceNewOn(customizediff.Decreased, "size"),
//		customizediff.Conflicts("script", `metadata["script"]`),
//	)
//
// The rules are those of package [rule], with the SDK's names. That package has
// the full description of each.
//
// # Paths
//
// A path names an attribute, a block's field, a map key, or with * every
// element: reinstall.0.enabled, metadata["app.io/name"], disk.*.size. Where a
// rule and its condition share a *, it is the same element in both.
//
// # Guarantees
//
//   - A suppressed change is no change. Nor is one between null and "", 0, false
//     or an empty collection.
//   - If a decision depends on an unknown value, the plan is an update.
//     If the value then requires a replacement, the apply fails
//     before it changes the resource, and the next plan replaces it.
//     [ReplaceIfUnknown] replaces at once instead.
//   - No message or log entry contains an attribute's value, or a key of a Sensitive map.
//
// Do not use a rule where the schema can say it: ForceNew for an attribute that
// always replaces, and ConflictsWith between two top-level attributes.
package customizediff
