package audit

import (
	"context"
	"maps"
	"slices"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// upgradeFunc loads a state of one fixed schema version.
type upgradeFunc func(state cty.Value) upgradeOutcome

// upgradeOutcome is the result of loading a state.
type upgradeOutcome struct {
	generate.Outcome
	// results contains what each SDKv2 upgrader that did not fail returned, by its index.
	results map[int]map[string]any
}

func (a *auditor) auditSDKUpgraders() {
	chain := a.sdk.original.StateUpgraders
	if len(chain) == 0 {
		return
	}
	a.checkUpgraderChain(chain)
	for i, upgrader := range chain {
		cause := locateFunction(upgrader.Upgrade, a.describeUpgraders())
		upgradeOnce := a.newSDKUpgrade(chain[i:i+1], upgrader.Version)
		buildState := func(id, value cty.Value) cty.Value { return a.buildOldState(upgrader.Type, id, value) }

		var states, fullStates []cty.Value
		for _, value := range []cty.Value{cty.StringVal("1"), cty.StringVal("alpha"), cty.StringVal(""), generate.Null} {
			states = append(states, buildState(cty.StringVal(generate.PlaceholderID), value))
		}
		a.checkUpgradesToNil(upgradeOnce, upgrader.Version, cause, states)

		for _, p := range generate.Samples[generate.String] {
			if !p.Trivial {
				fullStates = append(fullStates, buildState(p.A, p.A))
			}
		}
		a.checkUpgradeDropsID(a.newSDKUpgrade(chain[i:], upgrader.Version), upgrader.Version, cause, fullStates)

		fullStates = nil
		for _, placeholder := range generate.Placeholders {
			fullStates = append(fullStates, buildState(cty.StringVal(placeholder), cty.StringVal(placeholder)))
		}
		a.checkUpgraderNulls(upgradeOnce, upgrader.Version, fullStates)
	}
}

// auditServerUpgraders checks the upgrade from each earlier version. The old
// schemas are not published, so the states have the attributes of the current one.
func (a *auditor) auditServerUpgraders() {
	const depth = 4
	if a.getSchemaVersion() == 0 || !a.HasBaseConfig {
		return
	}
	var fullStates []cty.Value
	// The deeper state is the better control, but more likely to differ from the old schema.
	for _, config := range []cty.Value{a.Root.BuildFullConfig(depth), a.Root.BuildFullConfig(1)} {
		converted, err := generate.Convert(config, a.server.Resource.Schema)
		if err != nil {
			continue
		}
		created := generate.Outcome{Session: a.server}
		created.After = generate.ApproximateCreatePlan(converted, a.server.Resource.Schema)
		for _, placeholder := range generate.Placeholders[:3] {
			fullStates = append(fullStates, a.BuildState(created, generate.StateOptions{Placeholder: placeholder, FillCollections: true}))
		}
	}
	sparse := a.SimulateApply(a.GetConfig(a.Root)).State
	for version := range a.getSchemaVersion() {
		upgrade := func(state cty.Value) upgradeOutcome {
			return upgradeOutcome{Outcome: a.server.Upgrade(a.Root.EncodeState(state), int64(version))}
		}
		if !a.checkUpgraderNulls(upgrade, version, fullStates) {
			continue
		}
		states := fullStates
		if !sparse.IsNull() {
			a.checkUpgradeFails(upgrade, version, "no optional argument is set", sparse)
			states = append(slices.Clip(states), sparse)
		}
		a.checkUpgradesToNil(upgrade, version, a.describeUpgraders(), states)
		if a.isLegacy() {
			a.checkUpgradeDropsID(upgrade, version, a.describeUpgraders(), fullStates)
		}
	}
}

func (a *auditor) describeUpgraders() string { return "the state upgraders of " + a.typeName }

// newSDKUpgrade loads states through chain, instead of the resource's own upgraders.
func (a *auditor) newSDKUpgrade(chain []schema.StateUpgrader, version int) upgradeFunc {
	return func(state cty.Value) upgradeOutcome {
		results, recording := map[int]map[string]any{}, slices.Clone(chain)
		for i := range chain {
			recording[i].Upgrade = func(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
				state, err := chain[i].Upgrade(ctx, state, meta)
				if err == nil {
					results[i] = maps.Clone(state) // the next upgrader may modify it
				}
				return state, err
			}
		}
		// A pruned schema is enough: the SDK drops unknown attributes only after the upgraders.
		session := a.sdk.openSession(hookMode{}, recording, a.sdk.isSmall())
		return upgradeOutcome{session.Upgrade(generate.EncodeJSON(state), int64(version)), results}
	}
}

// reportUpgrade needs no plan to confirm f, because Terraform loads the state first.
func (a *auditor) reportUpgrade(f Finding, state cty.Value, version int) {
	encode := a.Root.EncodeState
	if a.sdk != nil { // the state has the old schema
		encode = generate.EncodeJSON
	}
	f.State, f.StateVersion, f.Config = string(encode(state)), version, a.Root.FormatConfig(a.GetConfig(a.Root))
	a.report(f)
}

// buildOldState returns a state of the type ty, or of the current schema if that is unset.
func (a *auditor) buildOldState(ty sdkcty.Type, id, stringValue cty.Value) cty.Value {
	if ty == sdkcty.NilType || !ty.IsObjectType() || len(ty.AttributeTypes()) == 0 {
		ty = a.sdk.original.CoreConfigSchema().ImpliedType()
	}
	state := map[string]cty.Value{}
	for name, attributeType := range ty.AttributeTypes() {
		state[name] = buildOldValue(attributeType, stringValue)
	}
	state["id"] = id
	return cty.ObjectVal(state)
}

// buildOldValue returns a value of type ty whose strings are stringValue. If that
// is empty, everything else is zero, and if it is null, the value is null.
func buildOldValue(ty sdkcty.Type, stringValue cty.Value) cty.Value {
	isFull := !generate.IsZero(stringValue)
	switch {
	case stringValue.IsNull():
		return generate.Null
	case ty == sdkcty.Bool:
		return cty.BoolVal(isFull)
	case ty == sdkcty.Number && isFull:
		return cty.NumberIntVal(1)
	case ty == sdkcty.Number:
		return cty.Zero
	case ty.IsObjectType():
		attributes := map[string]cty.Value{}
		for name, attributeType := range ty.AttributeTypes() {
			attributes[name] = buildOldValue(attributeType, stringValue)
		}
		return cty.ObjectVal(attributes)
	case ty.IsMapType() && isFull:
		return cty.ObjectVal(map[string]cty.Value{"key1": buildOldValue(ty.ElementType(), stringValue)})
	case ty.IsMapType():
		return cty.EmptyObjectVal
	case ty.IsCollectionType() && isFull:
		return generate.NewTuple(buildOldValue(ty.ElementType(), stringValue))
	case ty.IsCollectionType():
		return cty.EmptyTupleVal
	}
	return stringValue
}
