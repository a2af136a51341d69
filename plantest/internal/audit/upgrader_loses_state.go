package audit

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkUpgradesToNil reports an upgrader that returns neither a state nor an error for one of states.
func (a *auditor) checkUpgradesToNil(upgrade upgradeFunc, version int, cause string, states []cty.Value) {
	for _, state := range states {
		if upgrade(state).returnsNil() {
			a.reportUpgrade(Finding{
				Check: UpgradesToNil, Cause: cause, Fix: "Return the state that was passed in if there is nothing to do.",
				Detail: fmt.Sprintf("The upgrader of version %d returns neither a state nor an error, so Terraform forgets the resource and plans to create it.", version),
			}, state, version)
			return
		}
	}
}

func (o upgradeOutcome) returnsNil() bool {
	for _, result := range o.results {
		if result == nil {
			return true
		}
	}
	return o.OK && o.Prior.Value.IsNull()
}

// checkUpgradeDropsID reports an upgrade whose result has no id. An upgrader that
// derives the id may fail to on generated values, so it passes if it sets one for any of fullStates.
func (a *auditor) checkUpgradeDropsID(upgrade upgradeFunc, version int, cause string, fullStates []cty.Value) {
	example := generate.Null
	for _, state := range fullStates {
		o := upgrade(state)
		if o.returnsNil() || o.setsID() { // nil is a finding of its own
			return
		}
		if o.OK && example.IsNull() {
			example = state
		}
	}
	if !example.IsNull() {
		a.reportUpgrade(Finding{
			Check: UpgradeDropsID, Cause: cause, Fix: "Copy the id into the new state.",
			Detail: fmt.Sprintf("The upgrader of version %d returns a state with no id, so the refresh forgets the resource and Terraform plans to create it.", version),
		}, example, version)
	}
}

func (o upgradeOutcome) setsID() bool {
	for _, result := range o.results {
		if _, ok := result["id"]; ok {
			return true
		}
	}
	return o.OK && !terraform.IsNullOrEmpty(terraform.GetField(o.Prior.Value, "id"))
}
