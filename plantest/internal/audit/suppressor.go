package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// maxSuspectCount limits the plans that follow from the screening of one edit.
const maxSuspectCount = 4

// auditSuppressor checks the suppressor of n for DropsOnCreate, HidesDeletion,
// HidesUnknown, PhantomElement, HidesEveryChange and Panics.
func (a *auditor) auditSuppressor(n *generate.Node) {
	if a.isDeprecatedNoop(n) {
		return
	}
	config, pairs := a.GetConfig(n), n.ListPairs()
	flat := a.sdk.flattenPairs(n, pairs)
	neverSuppresses := a.sdk.neverSuppresses(n, flat)
	var fullConfigs []cty.Value
	for i, edit := range a.sdk.listSuppressorEdits(n, config, pairs[0]) {
		if neverSuppresses && !edit.triesEveryFormat {
			continue
		}
		inConfig := func(config cty.Value) editBuilder {
			return func(p generate.Pair) suppressorEdit { return a.sdk.listSuppressorEdits(n, config, p)[i] }
		}
		spy := &suppressorSpy{node: n}
		if edit.triesEveryFormat && n.HasValidValue() && !neverSuppresses {
			spy.pairs = flat
		}
		a.trySuppressor(edit, inConfig(config), pairs[0], spy)
		if edit.description == generate.ValueChanges && spy.hasSuppressed {
			a.checkHidesEveryChange(n, config)
		}

		suspects := slices.Compact(slices.Sorted(slices.Values(spy.suspectIndexes)))
		suspects = suspects[:min(len(suspects), maxSuspectCount)]
		// Screening cannot vary what the suppressor reads from its ResourceData.
		if spy.readsData && edit.check != Panics && !a.isReported(n.Path.String(), edit.check) {
			for j := 1; j < min(len(pairs), commonFormatCount); j++ {
				suspects = append(suspects, j)
			}
			if fullConfigs == nil {
				fullConfigs = listFullConfigs(n, config, 0)
			}
			for _, full := range fullConfigs {
				a.trySuppressor(inConfig(full)(pairs[0]), inConfig(full), pairs[0], &suppressorSpy{node: n, readsData: true})
			}
		}
		for _, j := range suspects {
			a.trySuppressor(inConfig(config)(pairs[j]), inConfig(config), pairs[j], &suppressorSpy{node: n, readsData: spy.readsData})
		}
	}
}

// editBuilder returns one edit with the values of a pair.
type editBuilder func(generate.Pair) suppressorEdit

// isDeprecatedNoop reports whether n is no longer meant to be set: it is
// deprecated or computed, and its suppressor always returns true.
func (a *auditor) isDeprecatedNoop(n *generate.Node) bool {
	if !n.Computed && a.sdk.sdkSchemas[n].Deprecated == "" {
		return false
	}
	return !slices.ContainsFunc(generate.Samples[generate.String], func(p generate.Pair) bool { return !a.sdk.suppressesDirectly(n, p) })
}

func (a *auditor) newSuppressorCandidate(n *generate.Node, check Check, t testCase, reproduces func(testCase) bool) candidate {
	cause := fmt.Sprintf("the suppressor of %s in %s", n.Path, a.typeName)
	if a.sdk != nil {
		cause = locateFunction(a.sdk.getSuppressor(n), cause)
	}
	return candidate{Finding: Finding{Path: n.Path.String(), Check: check, Cause: cause, NeedsApply: check == PhantomElement}, testCase: t, target: n, reproduces: reproduces}
}

// trySuppressor plans edit, which buildEdit returns for p, and reports a fault once it is certain.
func (a *auditor) trySuppressor(edit suppressorEdit, buildEdit editBuilder, p generate.Pair, spy *suppressorSpy) {
	n := spy.node
	if p.Trivial || a.isReported(n.Path.String(), edit.check) {
		edit.check = Panics
	}
	check, panicInfo := a.findSuppressorFault(edit.check, edit.testCase, spy, false)
	if check == Panics && (panicInfo.HookNode != nil || spy.hasSuppressed) {
		a.confirmPanic(n, edit.description, edit.testCase, panicInfo)
	}
	if check == "" || check == Panics || a.isReported(n.Path.String(), check) {
		return
	}
	reproduces := func(t testCase, withOtherHooks bool) bool {
		again, _ := a.findSuppressorFault(edit.check, t, &suppressorSpy{node: n}, withOtherHooks)
		return again == check
	}
	reproducesWith := func(other generate.Pair) bool { return reproduces(buildEdit(other).testCase, false) }

	switch {
	// If no valid value is known, only a fault that every value shows is certain.
	case !n.HasValidValue() && slices.ContainsFunc(n.ListDistinctPairs(), func(other generate.Pair) bool { return !reproducesWith(other) }):
		return
	// A state contains only what the API accepted, so not a string that the suppressor cannot parse.
	case check == HidesUnknown && n.IsSetIn(edit.before) && a.sdk.suppressesDirectly(n, p):
		pairs := n.ListDistinctPairs()
		if i := slices.IndexFunc(pairs, func(other generate.Pair) bool { return !a.sdk.suppressesDirectly(n, other) }); i >= 0 {
			edit.testCase = buildEdit(pairs[i]).testCase
		}
	case check == HidesDeletion && n.IsPrimitive() && isKnownDefault(n, p, reproducesWith):
		return
	// An author who tests the raw config for null, and lets "" clear the value, has made
	// the argument work as a computed one does. d.GetChange does that by accident.
	case check == HidesDeletion && n.IsPrimitive() && n.HasStrings() && n.Accepts(cty.StringVal("")):
		_, source := generate.ReadFunctionSource(a.sdk.getSuppressor(n))
		if strings.Contains(source, "GetRawConfig") && !reproduces(newEditCase(edit.before, n.Set(edit.before, cty.StringVal(""))), false) {
			return
		}
	}
	// A user does not meet a fault that another hook corrects.
	c := a.newSuppressorCandidate(n, check, edit.testCase, func(t testCase) bool { return reproduces(t, false) && reproduces(t, true) })
	c.Detail, c.Fix = fmt.Sprintf(suppressorDetails[check], edit.description), adviseOnSuppressor(n, check, spy.readsData)
	a.confirm(c)
}

// isKnownDefault reports whether p.A is the only value of n whose deletion is
// suppressed. The suppressor then describes the API's default.
func isKnownDefault(n *generate.Node, p generate.Pair, isSuppressed func(generate.Pair) bool) bool {
	if generate.IsZero(p.B) || p.B.RawEquals(n.Default) { // there is no second value to delete
		return false
	}
	return !slices.ContainsFunc(append([]generate.Pair{p.Swap()}, n.ListDistinctPairs()...), func(other generate.Pair) bool {
		return !other.A.RawEquals(n.Default) && !generate.EqualFold(other.A, p.A) && isSuppressed(other)
	})
}
