package customizediff

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// Attach reads the helpers on r's schema, adds rules, and returns r. Call it last,
// once r has its schema, its CRUD functions and its own CustomizeDiff. Under Attach:
//
//   - the helpers work inside each other, and in and on sets;
//   - rules compare values as the helpers do, and conflicts are found at validate;
//   - state keeps the configured representation and order after Create, Read and Update.
//
// An attribute that has no helper, and that no rule names, has the plan, the CRUD input and
// the state that it has without Attach. The only exceptions are a few repairs of SDK
// faults in sets and of StateFunc in blocks, which docs/adoption.md lists.
//
// Rules run after r's own CustomizeDiff, and see what it has set. A second Attach adds
// its rules to the first's. No *schema.Schema of yours is modified, so resources can share them.
//
// The published schema stays the same. If a rule can replace, Attach declares the id
// attribute as the SDK publishes it, Optional and Computed, because that is the only
// way to force some replacements.
//
// Where the SDK would compare a ForceNew field with that of another block, as in a list that
// has a key or no order, Attach turns the flag into a rule. If rules cannot run, because
// CustomizeDiff is overwritten later or r.Schema is reused in a resource that is not attached, the
// apply fails before it modifies the resource, with a message that names the cause.
//
// Attach panics, listing every error and identifying the resource, if a helper or rule is
// invalid for the schema. A resource with a SchemaFunc panics when its schema is first
// built, so call InternalValidate in a test.
func Attach(r *schema.Resource, rules ...Rule) *schema.Resource {
	sdkv2.Attach(r, toEngineRules(rules))
	return r
}

// Build returns rules as a plain CustomizeDiffFunc, for customdiff.All and
// generated code. Prefer [Attach], because Build can do less:
//
//   - It knows only the helpers that take no arguments. A change that any other helper
//     suppresses is no change, but conditions and keys are not compared under its form.
//   - It panics only for a malformed path. A rule that is invalid for the schema
//     fails every plan instead. That includes [Renamed], and [TrackWriteOnly] with a digest.
//   - Conflicts are found at plan, not at validate, and [Warn] only writes to the log.
//   - It cannot call a StateFunc, so no condition or transition may read such a value.
//     In a set, any edit to a block counts as a change to such a value.
//   - Some replacements fail the plan, unless the resource declares id as an Optional
//     and Computed string. They are those for an empty or Computed value that becomes
//     unknown, for a set of blocks that contain collections, and for a field inside a
//     nested SchemaFunc.
func Build(rules ...Rule) schema.CustomizeDiffFunc { return sdkv2.Build(toEngineRules(rules)) }

func toEngineRules(rules []Rule) []engine.Rule {
	converted := make([]engine.Rule, len(rules))
	for i, rule := range rules {
		converted[i] = rule
	}
	return converted
}
