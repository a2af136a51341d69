package audit

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// attributePlan is what a test case did to one top-level attribute.
type attributePlan struct {
	generate.Outcome
	prior, config, planned cty.Value
}

// planAttribute plans t with only the suppressor of spy enabled, or with none if
// spy is nil. If withOtherHooks is true, every other hook is enabled too.
func (a *auditor) planAttribute(n *generate.Node, t testCase, spy *suppressorSpy, withOtherHooks bool) attributePlan {
	a.sdk.spy = spy
	defer func() { a.sdk.spy = nil }()
	var p attributePlan
	if withOtherHooks {
		p.Outcome = a.runAvailable(t)
	} else {
		p.Outcome = a.run(t, hookMode{})
	}
	if name := n.Path[0].Name; p.OK && !t.isRefresh {
		p.prior, p.config, p.planned = terraform.GetField(p.Before, name), terraform.GetField(p.Config, name), terraform.GetField(p.After, name)
	}
	return p
}

// countElementsAtApply counts the set elements that Create or Update receives for
// the top-level attribute around n. It must directly follow the plan that returned p.
func (a *auditor) countElementsAtApply(n *generate.Node, t testCase, p attributePlan, spy *suppressorSpy) (count int) {
	a.sdk.spy, a.sdk.crud = spy, func(d *schema.ResourceData) { count = countSDKSetElements(d.Get(n.Path[0].Name)) }
	defer func() { a.sdk.spy, a.sdk.crud = nil, nil }()
	p.Session.Apply(p.Outcome, t.after) // if it fails, no function receives anything
	return count
}

var exemptionsByCheck = map[Check]sdkv2.Exemption{
	HidesDeletion: sdkv2.ExemptDeletion, DropsOnCreate: sdkv2.ExemptAddition, HidesUnknown: sdkv2.ExemptUnknown, Panics: sdkv2.ExemptAnyChange,
}

// findSuppressorFault returns the check that the suppressor of spy fails in t, if
// any. expected is the check that t was built for.
func (a *auditor) findSuppressorFault(expected Check, t testCase, spy *suppressorSpy, withOtherHooks bool) (Check, *generate.Panic) {
	n := spy.node
	spy.exemption = exemptionsByCheck[expected]
	actual := a.planAttribute(n, t, spy, withOtherHooks)
	switch {
	case actual.Panic != nil:
		return Panics, actual.Panic
	case !spy.hasSuppressed, expected == Panics:
		return "", nil
	case withOtherHooks && !actual.OK && a.runWithoutCustomizeDiff(t).OK: // CustomizeDiff rejects the edit
		return "", nil
	}
	spy.pairs = nil
	configuredCount, appliedCount := 0, 0
	if actual.OK {
		configuredCount = countSetElements(actual.config)
		// A phantom element may be absent from the plan and still reach Update.
		if expected == PhantomElement && countSetElements(actual.planned) <= configuredCount {
			appliedCount = a.countElementsAtApply(n, t, actual, spy)
		}
		if generate.EqualIgnoringZero(actual.planned, actual.config) && appliedCount <= configuredCount {
			return "", nil // no control could be better
		}
	}

	control := a.planAttribute(n, t, nil, false)
	switch {
	case !control.OK:
		return "", nil
	case !actual.OK && actual.Validated && expected == PhantomElement:
		return expected, nil // the SDK fails on what the suppressor left of the diff
	case !actual.OK:
		return "", nil
	case appliedCount > configuredCount && appliedCount > a.countElementsAtApply(n, t, control, nil):
		return PhantomElement, nil
	}
	return compareWithControl(expected, n.IsInSet(), actual, control), nil
}

// compareWithControl returns the check in which actual is worse than control.
func compareWithControl(expected Check, isInSet bool, actual, control attributePlan) Check {
	losesUnknown := countUnknowns(actual.planned) < countUnknowns(control.planned)
	hasExtraElement := !losesUnknown && countSetElements(actual.planned) > countSetElements(control.planned)
	preservesPrior := generate.EqualIgnoringZero(actual.planned, actual.prior)
	differs := !generate.EqualIgnoringZero(actual.planned, control.planned)
	switch {
	case hasExtraElement && preservesPrior:
		return HidesDeletion
	case hasExtraElement && isInSet:
		return PhantomElement
	case expected == HidesUnknown && losesUnknown, expected == DropsOnCreate && differs, expected == HidesDeletion && preservesPrior && differs:
		return expected
	}
	return ""
}

func countUnknowns(value cty.Value) (count int) {
	if !value.IsKnown() {
		return 1
	}
	for _, element := range terraform.ListElements(value) {
		count += countUnknowns(element.Value)
	}
	return count
}

// countSetElements counts the elements of every set at any depth in value.
func countSetElements(value cty.Value) (count int) {
	for _, element := range terraform.ListElements(value) {
		count += countSetElements(element.Value)
		if value.Type().IsSetType() {
			count++
		}
	}
	return count
}

// countSDKSetElements is countSetElements for a value from d.Get.
func countSDKSetElements(value any) (count int) {
	switch value := value.(type) {
	case *schema.Set:
		return value.Len() + countSDKSetElements(value.List())
	case []any:
		for _, element := range value {
			count += countSDKSetElements(element)
		}
	case map[string]any:
		for _, field := range value {
			count += countSDKSetElements(field)
		}
	}
	return count
}
