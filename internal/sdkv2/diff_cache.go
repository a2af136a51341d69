package sdkv2

import (
	"runtime"
	"sync"
	"weak"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// diffCache contains what the suppressors have computed during one diff. The SDK calls
// a suppressor once for each changed key, so deciding again each time would be quadratic.
type diffCache struct {
	// d is set only during a call, so that the cache does not keep its own key alive.
	d                   *schema.ResourceData
	config, state, plan cty.Value
	view                *model.View
	planReader

	lastSuppressions map[*boundSuppressor]*suppression
	// currentAttribute is the one whose suppressor is running. Any other is read for a condition.
	currentAttribute *model.Node
	unattached       unattachedCache
	checkedGuard     *forceNewGuard

	// explained contains what the decision log already has. It is nil if nothing receives the log.
	explained map[explanation]bool
}

// diffCaches maps a weak *schema.ResourceData to its *diffCache. Each diff has its own
// ResourceData and runs on one goroutine, so a cache needs no lock.
var diffCaches sync.Map

// withDiffCache returns the result of decide for the cache of d. It returns false
// where nothing may be suppressed: on create, and if there is no configuration.
func withDiffCache(d *schema.ResourceData, scope *scope, decide func(*diffCache) bool) bool {
	if d == nil || d.Id() == "" {
		return false
	}
	key := weak.Make(d)
	entry, ok := diffCaches.Load(key)
	if !ok {
		config := getRawConfig(d, scope.fields)
		if config.IsNull() {
			return false
		}
		entry = newDiffCache(d, config)
		diffCaches.Store(key, entry)
		runtime.AddCleanup(d, func(key weak.Pointer[schema.ResourceData]) { diffCaches.Delete(key) }, key)
	}
	cache := entry.(*diffCache)
	// A custom suppressor that the model calls may call a helper in turn.
	defer func(outer *schema.ResourceData) { cache.d = outer }(cache.d)
	cache.d = d
	return decide(cache)
}

func newDiffCache(d *schema.ResourceData, config cty.Value) *diffCache {
	c := &diffCache{config: config, state: d.GetRawState(), plan: config, lastSuppressions: make(map[*boundSuppressor]*suppression)}
	if !c.state.IsNull() && !d.GetRawPlan().IsNull() {
		c.plan = d.GetRawPlan()
	}
	if decision.IsEnabledWithoutContext() {
		c.explained = make(map[explanation]bool)
	}
	c.view = &model.View{
		Config: c.readConfig,
		State:  func(n *model.Node) model.Value { return readState(c.d, n) },
		Plan: func(n *model.Node, config, state model.Value) model.Value {
			if !n.Contains(hasCustomSuppressor) {
				return config
			}
			return applyCustomSuppressors(c.d, n, n.Name, config, state, nil)
		},
	}
	return c
}

func (c *diffCache) readConfig(n *model.Node) model.Value {
	config, planned := c.config.GetAttr(n.Name), c.plan.GetAttr(n.Name)
	// A condition must read what ignore_changes has copied from state, as it did in the plan.
	if n != c.currentAttribute && isReadFromConfig(n, config) && !c.state.IsNull() && planned.RawEquals(c.state.GetAttr(n.Name)) {
		config = planned
	}
	return applySchemaFuncs(n, c.readPlanned(n, config, planned))
}

// isReadFromConfig reports whether readPlanned takes part of an argument from the configuration,
// although the plan can tell whether ignore_changes applies to it.
func isReadFromConfig(n *model.Node, config cty.Value) bool {
	switch {
	case n.Computed && isRawOmitted(n, config):
		return false
	case n.Contains(hasCustomSuppressor), n.Contains(model.IsWriteOnly):
		return false
	}
	return n.Contains(func(n *model.Node) bool { return n.HasStateFunc || n.Kind == model.Set })
}

// plansChange reports whether the raw plan differs from the raw state at path.
func (c *diffCache) plansChange(path attrpath.Path) bool {
	prior, hasPrior := getRawAt(c.state, path)
	planned, _ := getRawAt(c.d.GetRawPlan(), path)
	return hasPrior && !c.d.GetRawPlan().IsNull() && !planned.RawEquals(prior)
}
