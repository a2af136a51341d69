package audit

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkUpgraderNulls takes the first of fullStates that upgrades, and unsets one
// optional attribute at a time, at any depth. It reports whether there was such a state.
func (a *auditor) checkUpgraderNulls(upgrade upgradeFunc, version int, fullStates []cty.Value) bool {
	for _, full := range fullStates {
		o := upgrade(full)
		if a.recordUpgraderNeedsClient(o) {
			return false
		}
		if !o.OK {
			continue
		}
		for path, state := range a.listSparseVariants(a.Root, full) {
			a.checkUpgradeFails(upgrade, version, path+" is not set", state)
		}
		return true
	}
	return false
}

// recordUpgraderNeedsClient lists the resource as not fully probed if o lacked a client, and reports whether it did.
func (a *auditor) recordUpgraderNeedsClient(o upgradeOutcome) bool {
	if o.NeedsClient() {
		a.upgraderSkipReason = generate.SkipReason{Reason: "a state upgrader needs the provider's client", Detail: generate.ShortenMessage(o.GetFirstError())}
	}
	return o.NeedsClient()
}

// checkUpgradeFails reports an upgrader that panics on state or misuses the
// framework. A fuller state must have passed. description completes "when ...".
func (a *auditor) checkUpgradeFails(upgrade upgradeFunc, version int, description string, state cty.Value) {
	if a.isReported("", Panics) && a.sdk == nil { // each further panic may cost a restart
		return
	}
	o := upgrade(state)
	prefix := fmt.Sprintf("When %s in a state of version %d, the upgrader", description, version)
	switch {
	case a.recordUpgraderNeedsClient(o):
	case o.Panic != nil:
		cause := cmp.Or(o.Panic.Location, a.describeUpgraders())
		a.reportUpgrade(Finding{Check: Panics, Cause: cause, Detail: fmt.Sprintf("%s panics: %s.", prefix, o.Panic.Message)}, state, version)
	case o.HasMisuseError():
		a.reportUpgrade(Finding{
			Check: HookFails, Cause: a.describeUpgraders(), Detail: prefix + " fails: " + generate.ShortenMessage(o.GetFirstError()),
			Fix: "Read the value into a type that can be null, and give each null in the new state its type, as types.ObjectNull does.",
		}, state, version)
	}
}

// listSparseVariants yields object with each attribute unset in turn, and the path of that
// attribute. n describes object in the current schema, and is nil if that lacks it.
func (a *auditor) listSparseVariants(n *generate.Node, object cty.Value) iter.Seq2[string, cty.Value] {
	return func(yield func(string, cty.Value) bool) {
		for _, attribute := range terraform.ListElements(object) {
			name, value := attribute.Step.Name, attribute.Value
			var child *generate.Node
			if n != nil {
				child = n.GetChild(name)
			}
			if name == "id" && n == a.Root {
				continue
			}
			replace := func(value cty.Value) cty.Value {
				attributes := object.AsValueMap()
				attributes[name] = value
				return cty.ObjectVal(attributes)
			}
			blocks := generate.GetElements(value)
			isBlockList := len(blocks) > 0 && blocks[0].Type().IsObjectType()
			if a.mayBeUnset(child) && !yield(name, replace(a.getUnsetValue(child, isBlockList))) {
				return
			}

			var inner iter.Seq2[string, cty.Value]
			switch {
			case child != nil && !child.IsConfigurable():
				continue
			case isBlockList:
				inner = a.listSparseVariants(child, blocks[0])
			case child != nil && child.Kind == generate.Single:
				inner = a.listSparseVariants(child, value)
			default:
				continue
			}
			for path, variant := range inner {
				if isBlockList {
					variant = generate.NewTuple(variant)
				}
				if !yield(name+"."+path, replace(variant)) {
					return
				}
			}
		}
	}
}

// mayBeUnset reports whether a real state can lack a value for n, which is nil if only the old schema has it.
func (a *auditor) mayBeUnset(n *generate.Node) bool {
	switch {
	case n == nil:
		return true
	case n.Required, n.Computed:
		return false
	case a.sdk != nil:
		return a.sdk.sdkSchemas[n].Default == nil
	case !a.HasValidConfig(n) || a.ValidateOnly:
		return false
	}
	// The schema does not show a default, but the plan of a config without n does.
	created := a.PlanCreate(n.Set(a.GetConfig(n), generate.Null))
	return created.OK && !slices.ContainsFunc(n.CollectValues(created.After), func(value cty.Value) bool {
		return !terraform.IsNullOrEmpty(value)
	})
}

// getUnsetValue returns what Terraform stores for an unset n: an empty list for blocks, and otherwise null.
func (a *auditor) getUnsetValue(n *generate.Node, isBlockList bool) cty.Value {
	isNestedAttribute := n != nil && n.AttributeSyntax && !a.isLegacy()
	if isBlockList && !isNestedAttribute {
		return cty.EmptyTupleVal
	}
	return generate.Null
}
