package sdkv2

import (
	"context"
	"fmt"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
)

// forceNewGuard stops an update that should have been a replacement.
//
// Attach turns some ForceNew flags into rules, which run in CustomizeDiff. If that hook is
// overwritten, or the schema is reused in another resource, the plan is an update. The
// suppressors are still part of the schema, and the SDK calls them again before Update.
type forceNewGuard struct {
	rules *engine.Program
	// plannedIDs contains a hash of each id that the hook has planned. Terraform
	// plans again in the process that applies, so an id that is missing has bypassed the hook.
	plannedIDs sync.Map
}

func (g *forceNewGuard) recordPlan(id string) { g.plannedIDs.Store(xxhash.Sum64String(id), true) }

func (g *forceNewGuard) wasPlanned(id string) bool {
	_, ok := g.plannedIDs.Load(xxhash.Sum64String(id))
	return ok
}

// check is called for a change to a cleared flag's attribute that is not suppressed. isOwn
// is false if the schema has been nested in another one, where the rules cannot be evaluated.
func (g *forceNewGuard) check(s *boundSuppressor, d *schema.ResourceData, isOwn bool) {
	isBypassed := withDiffCache(d, s.scope, func(cache *diffCache) bool {
		if cache.checkedGuard == g {
			return false
		}
		cache.checkedGuard = g
		if !unbound.IsApply() || g.wasPlanned(d.Id()) {
			return false
		}
		return !isOwn || g.requiresReplacement(cache)
	})
	// A suppressor cannot return an error, and the update could lose the change or damage the resource.
	if isBypassed {
		panic(fmt.Sprintf("customizediff.Attach: %q has ForceNew, but the plan is an update because the CustomizeDiff that Attach added did not run. "+
			"The resource has not been modified. Report this to the provider developers, who must call Attach last, on each resource that uses this schema.", s.path))
	}
}

func (g *forceNewGuard) requiresReplacement(cache *diffCache) bool {
	host := new(replacementRecorder)
	g.rules.Plan(&engine.Run{View: cache.view, Ctx: context.Background(), Host: host}, true)
	return host.isReplacement
}

// replacementRecorder is the [engine.Host] for rules that run outside CustomizeDiff.
type replacementRecorder struct{ isReplacement bool }

func (*replacementRecorder) HasChanges() bool                     { return true }
func (*replacementRecorder) ShowsChange(*model.Change) bool       { return true }
func (r *replacementRecorder) IsReplacement() bool                { return r.isReplacement }
func (*replacementRecorder) Set(*model.Change, model.Value) error { return nil }

func (r *replacementRecorder) Replace(*model.Change) error {
	r.isReplacement = true
	return nil
}
