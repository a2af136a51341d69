package generate

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Generator finds valid configs and states for one resource.
type Generator struct {
	Root *Node
	// Plan makes a plan with every hook enabled.
	Plan func(Request) Outcome
	// OnSample, if set, receives the first config that sets each argument, before it is repaired.
	OnSample func(n *Node, config cty.Value)
	// ValidateOnly is true if Plan only validates, because every plan needs a client.
	ValidateOnly bool

	// HasBaseConfig is true once FindBaseConfig has found a config that probes can start from.
	HasBaseConfig bool
	// Skipped says why an argument could not be probed.
	Skipped map[*Node]SkipReason

	configs map[*Node]argumentConfig
	applies map[string]SimulatedApply // by the config's JSON
}

type argumentConfig struct {
	config  cty.Value
	isValid bool
}

// NewGenerator returns a generator for the resource that root describes.
func NewGenerator(root *Node, plan func(Request) Outcome) *Generator {
	return &Generator{
		Root: root, Plan: plan, Skipped: map[*Node]SkipReason{},
		configs: map[*Node]argumentConfig{}, applies: map[string]SimulatedApply{},
	}
}

// PlanCreate plans a new resource with config as it is at apply.
func (g *Generator) PlanCreate(config cty.Value) Outcome {
	return g.Plan(Request{Config: ResolveUnknowns(config)})
}

// FindBaseConfig searches for the smallest config that plans, and returns the
// attempt that got furthest. A config whose plan only lacks a client also counts
// as a base config, because the other hooks can still be probed.
func (g *Generator) FindBaseConfig() Attempt {
	base, ok := g.Repair(g.Root.BuildRequiredConfig(), RepairOptions{Goal: IsPlanned, Budget: 300})
	// If no config plans, a panic with no clear cause is attributed to the missing client.
	if !ok && base.Validated && base.Panic != nil && base.Panic.HookNode == nil {
		base.Panic.NeedsClient = base.Panic.mayNeedClient()
	}
	g.HasBaseConfig = ok || base.NeedsClient()
	g.configs[g.Root] = argumentConfig{g.OverrideSecrets(base), g.HasBaseConfig}
	return base
}

// GetConfig returns a config that sets n, or the base config for the root. It is
// valid if HasValidConfig is true afterwards. FindBaseConfig must be called first.
func (g *Generator) GetConfig(n *Node) cty.Value {
	if found, ok := g.configs[n]; ok {
		return found.config
	}
	config := g.GetConfig(n.Parent)
	if !n.IsConfigurable() {
		return config
	}
	if !n.IsSetIn(config) {
		config = n.Set(config, n.BuildSample(0))
	}
	g.configs[n] = argumentConfig{config: config}
	if !g.HasBaseConfig {
		return config
	}
	if g.OnSample != nil {
		g.OnSample(n, config)
	}
	repaired, ok := g.Repair(config, RepairOptions{Goal: IsPlanned, Keep: n, AllowOtherValue: true, Budget: 40})
	if !ok {
		g.Skipped[n] = repaired.GetSkipReason()
		return config
	}
	config = g.OverrideSecrets(repaired)
	g.configs[n] = argumentConfig{config, true}
	return config
}

// HasValidConfig reports whether GetConfig has been called for n and found a valid config.
func (g *Generator) HasValidConfig(n *Node) bool { return g.configs[n].isValid }

// OverrideSecrets returns the attempt's config with each argument set whose default may be a secret.
func (g *Generator) OverrideSecrets(attempt Attempt) cty.Value {
	config := attempt.Source
	for _, n := range g.FindSecrets(config, attempt.Outcome) {
		config = n.Set(config, n.BuildSample(0))
	}
	return config
}

// FindSecrets returns the arguments that config omits and for which its create plan
// has a string that may come from the environment. No state may contain such a string.
func (g *Generator) FindSecrets(config cty.Value, created Outcome) (secrets []*Node) {
	if !created.OK || g.ValidateOnly {
		return nil
	}
	isNonEmptyString := func(v cty.Value) bool {
		return terraform.IsKnownNonNull(v) && v.Type() == cty.String && v.AsString() != ""
	}
	for _, parent := range append(g.Root.ListConfigured(config), g.Root) {
		for _, n := range parent.Children {
			if n.mayHaveSecretDefault() && !n.IsSetIn(config) && slices.ContainsFunc(n.CollectValues(created.After), isNonEmptyString) {
				secrets = append(secrets, n)
			}
		}
	}
	return secrets
}

func (n *Node) mayHaveSecretDefault() bool {
	if n.HasDefaultFunc {
		return true
	}
	// A published schema does not show defaults.
	return n.Sensitive && n.Optional && n.Default.IsNull()
}
