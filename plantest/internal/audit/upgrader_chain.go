package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// checkUpgraderChain checks the versions of the upgraders. It loads states through
// stubs to see which of them the SDK calls.
func (a *auditor) checkUpgraderChain(chain []schema.StateUpgrader) {
	current := a.getSchemaVersion()
	state := cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(generate.PlaceholderID)})
	chain = slices.Clone(chain)
	for i := range chain {
		chain[i].Upgrade = func(_ context.Context, state map[string]any, _ any) (map[string]any, error) { return state, nil }
	}
	report := func(check Check, version int, format string, args ...any) {
		a.reportUpgrade(Finding{Check: check, Cause: a.describeUpgraders(), Detail: fmt.Sprintf(format, args...), Fix: fixUpgraderChain}, state, version)
	}

	calledFromZero := a.newSDKUpgrade(chain, 0)(state).results
	if reached := len(calledFromZero); reached < current {
		format := "No upgrader takes version %d, so state of that version skips all that follow and is read as version %d."
		if a.sdk.original.MigrateState != nil && reached < chain[0].Version { //nolint:staticcheck // deprecated, and still in use
			format += " MigrateState does not help: the SDK calls it only for state from before Terraform 0.12."
		}
		report(MissesVersion, 0, format, reached, current)
	}
	for i, upgrader := range chain {
		isDuplicate := slices.ContainsFunc(chain[:i], func(u schema.StateUpgrader) bool { return u.Version == upgrader.Version })
		if isDuplicate && calledFromZero[i] == nil { // older state may skip the first one
			report(RepeatsVersion, upgrader.Version, "Two upgraders take version %d, and the second is never called.", upgrader.Version)
		}
	}
	if len(a.newSDKUpgrade(chain, current)(state).results) > 0 {
		report(VersionNotRaised, current, "SchemaVersion is still %d, so the upgrader of that version runs on state that it has already upgraded, every time it is read.", current)
	} else if i := slices.IndexFunc(chain, func(u schema.StateUpgrader) bool { return u.Version > current }); i >= 0 {
		report(VersionNotRaised, current, "SchemaVersion is %d, so no state reaches the upgrader of version %d.", current, chain[i].Version)
	}
}
