package audit

import (
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

const (
	fixPreserveComputed      = "Put UseStateForUnknown before RequiresReplace, also on each computed attribute inside this one. Or use RequiresReplaceIfConfigured."
	fixNewElement            = "Remove the modifier, or preserve the prior value only for an element whose key is in the state."
	fixSuppressedInFramework = "Computed attributes turn unknown before plan modifiers run. Give them UseStateForUnknown, or use fwequiv.Attach."
	fixHasChange             = "HasChange is true for a suppressed change. Use customizediff.Attach with a rule, which ignores such changes."
	fixForceNew              = "ForceNew does nothing on a map key, a list index, or a block in which only a field changed. Name the attribute that changed, or use customizediff.ForceNewOn."
	fixForceNewInSet         = "Remove ForceNew from the field, and use customizediff.PairBy with ForceNewOn. If every edit must replace, mark the other fields ForceNew too."
	fixDerivedValue          = "While an input is unknown, plan each value that is derived from it as unknown."
	fixSuppressorInSet       = "A suppressor alone cannot work in or on a set. Use one from diffsuppress, and pass the resource to customizediff.Attach, which gives the set a matching hash."
	fixAttach                = "Pass the resource to customizediff.Attach. It makes the helper work, or says where it belongs."
	fixHash                  = "Use setutil.HashBlock or setutil.Hash, which cover every configurable field."
	fixUpgraderChain         = "Use statemigrate.Attach, which numbers the versions itself and never loses the state or its id."
)

// suppressorDetails contains the format of Finding.Detail for each check of a suppressor.
var suppressorDetails = map[Check]string{
	DropsOnCreate:  "When %s, the plan lacks the configured value, so it never reaches the API.",
	HidesDeletion:  "When %s, the plan preserves the prior value.",
	HidesUnknown:   "When %s, the plan does not show it as unknown, so the apply ignores it or fails with an inconsistent final plan.",
	PhantomElement: "When %s, the plan or the Update function gets an element that is not in the config.",
}

// attributeToSet gives a wrong plan in a framework set the cause that it nearly always has.
func (a *auditor) attributeToSet(c candidate) candidate {
	if !a.isLegacy() && c.target.IsInSet() {
		c.Cause = "a default or a plan modifier inside a set, whose elements the framework matches loosely"
		c.Fix = "Make the set a list or a map, or fill in the default in the resource's ModifyPlan."
	}
	return c
}

// adviseOnSuppressor says how to correct the fault that check found in the
// suppressor of n. readsData is true if that uses its ResourceData.
func adviseOnSuppressor(n *generate.Node, check Check, readsData bool) string {
	switch {
	case n.IsInSet():
		return fixSuppressorInSet
	case check == HidesUnknown:
		return "Return false while the attribute is not wholly known in d.GetRawConfig(). The helpers in diffsuppress that compare values do that."
	case check == HidesEveryChange && n.IsPrimitive():
		return "For an argument that matters only on create, use diffsuppress.IgnoreAfterCreate."
	case check == HidesEveryChange:
		return "Compare the elements, and not only their count. For an argument that matters only on create, use diffsuppress.IgnoreAfterCreate."
	case !n.IsPrimitive() && check == HidesDeletion:
		return adviseOnCollectionDeletion(n)
	case !n.IsPrimitive():
		return "Return false for a count, and for an element that the prior state lacks. diffsuppress.By compares only the elements that both sides have."
	case readsData:
		return "If another argument overrides this one, use diffsuppress.IgnoreWhile. If it matters only on create, use diffsuppress.IgnoreAfterCreate."
	case !n.HasStrings():
		return "For the API's default, use diffsuppress.OmittedIs."
	case check == HidesDeletion:
		return "Use diffsuppress.By with a form from equiv, or Matching. If the API picks a value for an absent argument, make it Computed or declare it with diffsuppress.OmittedIs."
	}
	return "For the API's default, use diffsuppress.OmittedIs. For a value that the API never returns, use diffsuppress.IgnoreUnrecorded."
}

func adviseOnCollectionDeletion(n *generate.Node) string {
	const readRawConfig = "d.GetChange reports a deleted argument as unchanged, so read d.GetRawConfig(). "
	switch {
	case n.IsBlock():
		return "Return false when a block is removed. For a block that the API fills in with defaults, use diffsuppress.OmittedBlockIs."
	case n.Kind == generate.List:
		return "Return false when the list or an element is removed. " + readRawConfig + "diffsuppress.IgnoreOrder and diffsuppress.By do that."
	}
	return "Return false when the map or one of the user's keys is removed. " + readRawConfig + "diffsuppress.By does that."
}

// adviseOnUnknown says how to accept an unknown. isPlanError is false for an error from validation.
func adviseOnUnknown(message string, isLegacy, isPlanError bool) string {
	switch {
	case strings.Contains(message, "Value Conversion Error"):
		return "Read the value into a type that can be unknown, such as types.List or types.Object, and test IsUnknown before you convert it."
	case strings.Contains(message, "ForceNew: "):
		return adviseOnMisuse(message, false)
	case isLegacy && isPlanError:
		return "d.Get reads an unknown as zero. Skip the check while the value is unknown in d.GetRawConfig(). The check runs again at apply."
	case isLegacy:
		return "Skip the validation while the value is unknown. It runs again at apply."
	}
	return "Skip the check while IsUnknown is true. The check runs again at apply."
}

func adviseOnMisuse(message string, isDestroy bool) string {
	switch {
	case isDestroy:
		return "Return from ModifyPlan if req.Plan.Raw.IsNull()."
	case strings.Contains(message, "Value Conversion Error"):
		return "Read the value into a type that can be null or unknown, such as types.String or types.Object."
	case strings.Contains(message, "ForceNew: "):
		return "ForceNew fails for a key with no change that d.Get can see. Use customizediff.ForceNewOn."
	}
	return ""
}
