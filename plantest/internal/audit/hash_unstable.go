package audit

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// hashRepeatCount is how often a hash is called for one element. Go ranges over a map
// of two keys in the less likely order one time in eight, so the probability of
// missing that is below 1e-14.
const hashRepeatCount = 256

// checkHashStability reports each hash that is not stable, and disables it so that plans are repeatable.
func (a *auditor) checkHashStability() {
	var candidates []candidate
	for _, set := range a.sdk.hashNodes {
		isUnstable := func(config cty.Value) bool { return a.sdk.isHashUnstable(set, config) }
		var configs []cty.Value
		for _, field := range set.ListLeaves() {
			for _, elements := range listElementPairs(set, field, a.Root.BuildRequiredConfig(), field.ListPairs()[0]) {
				configs = append(configs, elements.configs[1])
			}
		}
		if i := slices.IndexFunc(configs, isUnstable); i >= 0 {
			c := a.newHashCandidate(set, set, HashUnstable, newEditCase(configs[i], configs[i]), func(t testCase) bool { return isUnstable(t.after) })
			c.Detail = "The hash returns different codes for one element, as when it ranges over a map or prints a pointer. So some or all plans are wrong."
			a.sdk.disabledHashes[set], candidates = true, append(candidates, c)
		}
	}
	for _, c := range candidates {
		a.confirm(c)
	}
}

// isHashUnstable reports whether the hash of set returns different codes for its first element in config.
func (schemas sdkSchemas) isHashUnstable(set *generate.Node, config cty.Value) bool {
	first := schemas.hashFirstElement(set, config)
	for i := 0; first != hashPanicked && i < hashRepeatCount; i++ {
		if schemas.hashFirstElement(set, config) != first {
			return true
		}
	}
	return false
}
