package compare

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// maxFullConfigSize limits the arguments in one full config, and so the cost of minimizing it.
const maxFullConfigSize = 60

// probeResource runs every test case: the sparse config, each argument by itself, and then the full configs.
func (c *comparer) probeResource() {
	if !c.probeBaseConfig() {
		c.reportRejections()
		return
	}
	var fullConfigs []cty.Value
	for _, n := range c.generator.SelectArguments() {
		if c.probeArgument(n) {
			fullConfigs = c.addToFullConfigs(fullConfigs, n)
		}
		c.reportRejections()
	}
	for _, config := range fullConfigs {
		c.probeFullConfig(config)
	}
	c.reportRejections()
}

// probeBaseConfig compares the smallest config, and reports whether other configs can be derived from it.
func (c *comparer) probeBaseConfig() bool {
	base := c.generator.FindBaseConfig()
	if !c.generator.HasBaseConfig {
		c.skipReason = base.GetSkipReason()
		return false
	}
	config := c.generator.GetConfig(c.root)
	if base.OK {
		c.skipReason = c.getPriorState(config).skipReason
	} else {
		c.skipReason = base.GetSkipReason()
	}
	if !base.OK || c.getPriorState(config).oldPlan.NeedsClient() || c.getPriorState(config).newPlan.NeedsClient() {
		c.validateOnly, c.generator.ValidateOnly = true, true
		clear(c.priorStates)
	}
	// Without a plan the sparse state would lack the defaults, which no real state does.
	if !c.validateOnly {
		c.runTestCase(newUnchangedCase(config, c.root))
	}
	return true
}

// probeArgument compares each value and edit of n. It reports whether the old version has a valid config for n.
func (c *comparer) probeArgument(n *generate.Node) bool {
	if c.getError() != nil {
		return false
	}
	// An upgrader still has to handle an argument that the new schema rejects.
	if !c.isAcceptedByNewSchema(n) {
		if !c.validateOnly {
			c.runTestCase(newUnchangedCase(n.Set(c.generator.GetConfig(c.root), n.BuildSample(0)), n))
		}
		c.generator.Skipped[n] = generate.SkipReason{Reason: reasonIncompatibleSchema}
		return false
	}
	config := c.generator.GetConfig(n)
	c.probeValidator(n)
	if !c.generator.HasValidConfig(n) || c.validateOnly {
		return c.generator.HasValidConfig(n)
	}
	c.runTestCase(newUnchangedCase(config, n))
	if reason := c.getPriorState(config).skipReason; reason != (generate.SkipReason{}) {
		c.generator.Skipped[n] = reason
		return true
	}
	for _, edit := range generate.ListEdits(n, config, c.oldGenerator.FindEditValues(n, config)) {
		// A create can differ only by an error, and the edits validate the same configs.
		if edit.Flags&generate.AnyHook != 0 && !edit.Before.IsNull() {
			c.runTestCase(testCase{before: edit.Before, after: edit.After, description: edit.Description, target: n})
		}
	}
	if n.CanBeEmpty() {
		c.runTestCase(testCase{before: config, after: n.Set(config, n.BuildEmpty()), description: "the argument is emptied", target: n})
	}
	c.probeNamedValues(n, config)
	return true
}

// probeNamedValues compares the state of each enum value of n, and the edit to it.
func (c *comparer) probeNamedValues(n *generate.Node, config cty.Value) {
	for _, value := range n.ListNamedValues() {
		edited := n.SetPrimitive(config, value)
		c.runTestCase(testCase{before: config, after: edited, description: generate.ValueChanges, target: n})
		// The value may require other arguments.
		if repaired, ok := c.generator.Repair(edited, generate.RepairOptions{Goal: generate.IsPlanned, Keep: n, Budget: 10}); ok {
			c.runTestCase(newUnchangedCase(c.generator.OverrideSecrets(repaired), n))
		}
	}
}

// addToFullConfigs sets n in the first of configs that stays valid, or else appends the config of n.
func (c *comparer) addToFullConfigs(configs []cty.Value, n *generate.Node) []cty.Value {
	const maxAttempts = 3
	own := c.generator.GetConfig(n)
	for i := max(0, len(configs)-maxAttempts); i < len(configs); i++ {
		if n.IsSetIn(configs[i]) {
			return configs
		}
		if len(c.root.ListConfigured(configs[i])) >= maxFullConfigSize {
			continue
		}
		merged := configs[i]
		for _, other := range c.root.ListConfigured(own) {
			if !other.IsSetIn(merged) {
				merged = other.Set(merged, other.Get(own))
			}
		}
		if c.generator.PlanCreate(merged).OK {
			configs[i] = merged
			return configs
		}
	}
	return append(configs, own)
}

// probeFullConfig compares a config with many arguments, since a hook often reads one only if another is set.
func (c *comparer) probeFullConfig(config cty.Value) {
	c.runTestCase(newUnchangedCase(config, c.root))
	if c.getPriorState(config).newPriorForEdits == nil {
		return
	}
	var stringNodes []*generate.Node
	for _, n := range c.root.ListConfigured(config) {
		if n.IsBlock() || !n.IsSetIn(config) || !c.isAcceptedByNewSchema(n) {
			continue
		}
		if n.HasStrings() {
			stringNodes = append(stringNodes, n)
		}
		if !c.markSeen("edited in a full config: " + n.Key) {
			continue
		}
		for _, value := range n.ListValues() {
			if edited := n.SetPrimitive(config, value); !edited.RawEquals(config) {
				c.runTestCase(testCase{before: config, after: edited, description: generate.ValueChanges, target: n})
				break
			}
		}
	}
	c.probeRepresentations(config, stringNodes)
}
