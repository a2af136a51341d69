package audit

import (
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// maxFullConfigSize limits the arguments in the config that sets many at once.
const maxFullConfigSize = 40

// probeArguments probes each argument in a valid config that sets it. Then it
// probes many at once, since a hook often reads one argument only if another is set.
func (a *auditor) probeArguments(arguments []*generate.Node) {
	if !a.HasBaseConfig {
		return
	}
	base := a.GetConfig(a.Root)
	full := base
	for _, n := range arguments {
		if !a.isVisibleToHooks(n) || a.getError() != nil {
			continue
		}
		config := a.GetConfig(n)
		if !a.HasValidConfig(n) {
			continue
		}
		a.probeArgument(n, config)
		a.probeDependentArguments(n, config)
		if len(n.ListAncestry()) > 2 || n.IsSetIn(full) || len(a.Root.ListConfigured(full)) >= maxFullConfigSize {
			continue
		}
		if larger := n.Set(full, n.Get(config)); a.SimulateApply(larger).IsIdempotent() {
			full = larger
		}
	}
	if a.hasResourceHook() {
		for _, config := range []cty.Value{base, full} {
			a.tryPlan(a.Root, "the resource is destroyed", testCase{before: config, after: config, isApplied: true, isDestroy: true})
		}
		for _, n := range a.Root.ListConfigured(full) {
			a.probeArgument(n, full)
		}
	}
	a.tryPlan(a.Root, "the resource is created", newCreateCase(a.Root.BuildRequiredConfig()))
	a.checkServerHashJoinsFields(arguments)
	if !a.hasInPlaceUpdate {
		for _, c := range a.indirectReplacements {
			a.confirm(c)
		}
	}
}

// hasResourceHook reports whether the resource may have a hook that reads any argument.
func (a *auditor) hasResourceHook() bool {
	return a.sdk == nil || a.allHooks.customize || len(a.sdk.original.ValidateRawResourceConfigFuncs) > 0
}

// isVisibleToHooks reports whether a plan of n can show more than the SDK's own behaviour.
func (a *auditor) isVisibleToHooks(n *generate.Node) bool {
	switch {
	case a.hasResourceHook():
		return true
	case n.IsBlock():
		return false
	case a.sdk.hasStateFunc(n), a.sdk.findForceNewSibling(n) != nil:
		return true
	}
	return n.IsInSet() && a.sdk.getSuppressor(n) != nil
}

// probeArgument tries each edit that a user could make to n in config.
func (a *auditor) probeArgument(n *generate.Node, config cty.Value) {
	if !a.isVisibleToHooks(n) {
		return
	}
	a.checkIdempotence(n, config)
	values := a.FindEditValues(n, config)
	for _, edit := range generate.ListEdits(n, config, values) {
		// Without a resource hook, only a change of value can go wrong.
		if edit.Flags&generate.AnyHook != 0 && (a.hasResourceHook() || edit.Description == generate.ValueChanges) {
			a.tryEdit(n, edit)
		}
	}
	if !values.Both.IsNull() {
		a.checkIdempotence(n, n.Set(config, values.Both))
	}
	if !n.IsPrimitive() && !n.IsBlock() {
		t := newCreateCase(n.SetPrimitive(config, generate.Null))
		if o := a.runAll(t); o.Panic != nil { // an error is a correct response to a null
			a.checkFailure(n, "an element is null", t, o)
		}
	}
	a.probeNamedKeys(n, config)
	a.probeRepresentations(n, config)
}

// tryPlan plans t, and reports a failure that is never the user's fault. description completes "when ...".
func (a *auditor) tryPlan(n *generate.Node, description string, t testCase) generate.Outcome {
	o := a.runAll(t)
	a.checkFailure(n, description, t, o)
	return o
}

func (a *auditor) checkFailure(n *generate.Node, description string, t testCase, o generate.Outcome) {
	switch {
	case o.OK:
	case o.NeedsClient():
		a.Skipped[n] = o.GetSkipReason()
	case o.Panic != nil:
		a.confirmPanic(n, description, t, o.Panic)
	case o.ContractError != "":
		a.confirmInvalidPlan(n, description, t, o)
	case o.HasMisuseError():
		a.confirmHookFailure(n, description, t, o)
	}
}

// tryEdit plans an edit of n alone, and passes the plan to every check.
func (a *auditor) tryEdit(n *generate.Node, edit generate.Edit) {
	t := newAppliedCase(edit.Before, edit.After)
	o := a.runAll(t)
	if edit.Effect == generate.MakesUnknown && a.checkRefusesUnknown(n, edit.Description, t, o) {
		return
	}
	a.checkFailure(n, edit.Description, t, o)
	if !o.OK {
		return
	}
	a.checkServerSuppression(n, edit, t, o)
	if edit.Effect == generate.MakesUnknown {
		a.checkFinalPlan(n, edit.Description, t, o)
		return
	}
	if t.before.IsNull() {
		return
	}
	a.hasInPlaceUpdate = a.hasInPlaceUpdate || o.Action == terraform.Update
	a.checkForceNewIgnored(n, edit.Description, t, o)
	a.checkIndirectReplacement(n, t, o)
	if edit.Description == generate.ValueChanges || edit.Description == generate.ElementsSwap {
		a.checkSuppressedEditHasEffect(n, edit.Description, t, o)
	}
	a.checkNewElement(n, t, o)
}

// probeNamedKeys edits the keys of the map n that the source of CustomizeDiff names.
func (a *auditor) probeNamedKeys(n *generate.Node, config cty.Value) {
	if a.sdk == nil || !a.allHooks.customize || !n.IsMapAttribute() || len(n.ListValues()) < 2 {
		return
	}
	source, _ := generate.ReadFunctionSource(a.sdk.original.CustomizeDiff)
	for _, match := range regexp.MustCompile(`"`+regexp.QuoteMeta(n.Key)+`\.([\w./-]+)"`).FindAllStringSubmatch(source, -1) {
		setKey := func(value cty.Value) cty.Value {
			return n.Set(config, cty.ObjectVal(map[string]cty.Value{match[1]: value}))
		}
		first, second := n.ListValues()[0], n.ListValues()[1]
		a.tryEdit(n, generate.Edit{Before: setKey(first), After: setKey(second), Description: generate.ValueChanges})
		a.tryEdit(n, generate.Edit{Before: setKey(second), After: setKey(first), Description: generate.ValueChanges})
		a.tryEdit(n, generate.Edit{
			Before: setKey(first), After: setKey(generate.MarkUnknown(second)), Description: "a value inside becomes unknown", Effect: generate.MakesUnknown,
		})
	}
}

// probeDependentArguments probes the arguments that n, or one of its choices, requires.
func (a *auditor) probeDependentArguments(n *generate.Node, config cty.Value) {
	if !a.hasResourceHook() {
		return
	}
	independent := a.Root.ListConfigured(a.GetConfig(a.Root), a.GetConfig(n.Parent))
	configs := []cty.Value{config}
	for _, choice := range n.ListChoices() {
		edited := n.SetPrimitive(config, choice)
		if edited.RawEquals(config) {
			continue
		}
		a.tryPlan(n, "the argument is set", newCreateCase(edited))
		if repaired, ok := a.Repair(edited, generate.RepairOptions{Goal: generate.IsPlanned, Keep: n, Budget: 15}); ok {
			configs = append(configs, a.OverrideSecrets(repaired))
		}
	}
	for _, config := range configs {
		for _, other := range a.Root.ListConfigured(config) {
			if !n.Contains(other) && !other.Contains(n) && !slices.Contains(independent, other) {
				a.probeArgument(other, config)
			}
		}
	}
}
