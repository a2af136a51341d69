// Package rule contains conditions, transitions and rules. A rule replaces a
// resource only when it must, rejects a change, plans a computed value, or validates
// a configuration. The package imports neither the SDK nor the framework.
//
// On terraform-plugin-framework, pass rules to fwequiv.Attach:
//
//	fwequiv.Attach(&volume{},
//		rule.ReplaceOn(rule.Decreased, "size"),
//		rule.Conflicts("script", `metadata["script"]`),
//	)
//
// On SDKv2, import package customizediff. It has the same names, with
// ForceNewIf and ForceNewOn for ReplaceIf and ReplaceOn.
//
// # Paths
//
// A path names an attribute, a field, a map key, or with * every element:
// reinstall.0.enabled, network.subnet, metadata["app.io/name"], disk.*.size.
// Where a rule and its condition share a *, it is the same element in both.
//
// # Order
//
// Rules run in the order of the arguments, except that a rule which plans a known
// value runs before the rules that read that attribute.
//
// # Guarantees
//
//   - A rule compares values as the helpers on the schema do. A semantically equal value is no change.
//   - On SDKv2, null equals "", 0, false and an empty collection. On the framework,
//     it does so only under fwequiv.NullEqualsEmpty or fwequiv.NullEqualsZero.
//   - If a decision depends on an unknown value, the plan is an update. If the value
//     then requires a replacement, the apply fails before it modifies the resource,
//     and the next plan replaces it. [ReplaceIfUnknown] replaces at once instead.
//   - No message or log entry contains an attribute's value, or a key of a sensitive map.
package rule
