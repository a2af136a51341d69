package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkServerSuppression checks the suppressors and hashes of an SDKv2 resource
// behind a server. They cannot be disabled there, so it reports only the plans
// that the SDK never makes by itself.
func (a *auditor) checkServerSuppression(n *generate.Node, edit generate.Edit, t testCase, o generate.Outcome) {
	if a.sdk != nil || !a.isLegacy() || a.ValidateOnly || n.WriteOnly {
		return
	}
	try := func(check Check, hasFault func(*generate.Node, testCase, generate.Outcome) bool) {
		if !hasFault(n, t, o) {
			return
		}
		c := a.newSuppressorCandidate(n, check, t, func(t testCase) bool { return hasFault(n, t, a.runAll(t)) })
		c.Detail, c.Fix = fmt.Sprintf(suppressorDetails[check], edit.Description), adviseOnSuppressor(n, check, false)
		a.confirm(c)
	}
	switch {
	case n.IsInSet() && edit.Description == generate.ValueChanges:
		a.checkServerPhantomElement(n, t, o)
		a.checkServerHashIgnoresField(n, t.before)
	// CustomizeDiff can set or clear a computed attribute on purpose. A block may be computed too, but the schema does not show that.
	case n.Computed, n.IsBlock(), n.IsInSet():
	case edit.Effect == generate.CreatesValue:
		try(DropsOnCreate, dropsConfiguredValue)
	case edit.Effect == generate.DeletesValue:
		try(HidesDeletion, a.preservesDeletedValue)
	case edit.Effect == generate.MakesUnknown && n.Get(t.after).IsMarked():
		try(HidesUnknown, losesUnknown)
	case edit.Description == generate.ValueChanges && o.Action == terraform.NoChange:
		a.checkServerHidesEveryChange(n, t)
	}
}

// dropsConfiguredValue reports whether the create plan has a zero value for n. A
// suppressed string is planned as "", and one that a StateFunc maps to "" as null.
func dropsConfiguredValue(n *generate.Node, t testCase, o generate.Outcome) bool {
	return o.OK && !generate.IsZero(n.Get(t.after)) && slices.ContainsFunc(n.CollectValues(o.After), func(planned cty.Value) bool {
		if planned.Type() == cty.String && planned.IsNull() {
			return false
		}
		return generate.IsZero(planned)
	})
}

func losesUnknown(n *generate.Node, _ testCase, o generate.Outcome) bool {
	return o.OK && slices.ContainsFunc(n.CollectValues(o.After), cty.Value.IsWhollyKnown)
}

// preservesDeletedValue reports whether deleting n or an element of it is no
// change. One value of a primitive may be its default, so that must be true of two.
func (a *auditor) preservesDeletedValue(n *generate.Node, t testCase, o generate.Outcome) bool {
	isPreserved := func(o generate.Outcome) bool {
		return o.Action == terraform.NoChange && !slices.ContainsFunc(n.CollectValues(o.Before), generate.IsZero)
	}
	// In a block that is computed or empty, the SDK itself can keep a deleted field.
	if !isPreserved(o) || hasEmptyParent(n, t.after) {
		return false
	}
	if !n.IsPrimitive() {
		return true
	}
	i := slices.IndexFunc(n.ListValues(), func(value cty.Value) bool { return !generate.EqualFold(value, n.Get(t.before)) })
	if i < 0 {
		return false
	}
	other := a.runAll(newAppliedCase(n.Set(t.before, n.ListValues()[i]), t.after))
	return isPreserved(other) && !slices.EqualFunc(n.CollectValues(o.Before), n.CollectValues(other.Before), cty.Value.RawEquals)
}

func hasEmptyParent(n *generate.Node, config cty.Value) bool {
	return !n.Parent.IsRoot() && slices.ContainsFunc(generate.GetElements(n.Parent.Get(config)), func(block cty.Value) bool { return block.LengthInt() == 0 })
}

// checkServerPhantomElement reports an edit of n after which a set has more elements in the plan than in the config.
func (a *auditor) checkServerPhantomElement(n *generate.Node, t testCase, o generate.Outcome) {
	i := slices.IndexFunc(n.ListAncestry(), func(n *generate.Node) bool { return n.Kind == generate.Set })
	set := n.ListAncestry()[i]
	hasPhantom := func(o generate.Outcome) bool {
		return o.Action == terraform.Update && countElements(set, o.After) > countElements(set, o.Config)
	}
	if hasPhantom(o) {
		c := a.newSuppressorCandidate(n, PhantomElement, t, func(t testCase) bool { return hasPhantom(a.runAll(t)) })
		c.Path, c.Cause = set.Path.String(), fmt.Sprintf("a suppressor in %s in %s", set.Path, a.typeName)
		c.Detail, c.Fix = fmt.Sprintf(suppressorDetails[PhantomElement], "an element of the set is edited"), fixSuppressorInSet
		a.confirm(c)
	}
}

func countElements(set *generate.Node, resource cty.Value) (count int) {
	for _, value := range set.CollectValues(resource) {
		count += len(terraform.ListElements(value))
	}
	return count
}

// isStoredUnchanged reports whether the create plan of config has the configured
// value at n. If not, a StateFunc may map different values to one.
func (a *auditor) isStoredUnchanged(n *generate.Node, config cty.Value) bool {
	created := a.PlanCreate(config)
	return created.OK && slices.EqualFunc(n.CollectValues(created.Config), n.CollectValues(created.After), terraform.IsKnownEqual)
}

// checkServerHidesEveryChange reports an argument for which no change of value is planned.
func (a *auditor) checkServerHidesEveryChange(n *generate.Node, t testCase) {
	isSuppressed := func(t testCase) bool {
		return a.runAll(t).Action == terraform.NoChange && a.isStoredUnchanged(n, t.before)
	}
	cases := listValueChanges(n, t.before)
	if a.isReported(n.Path.String(), HidesEveryChange) || len(cases) == 0 || !isSuppressed(t) {
		return
	}
	for _, other := range cases {
		other.isApplied = true
		if o := a.runAll(other); o.OK && !o.PreservesPrior(n) { // a case that is not valid proves nothing
			return
		}
	}
	c := a.newSuppressorCandidate(n, HidesEveryChange, t, isSuppressed)
	c.Detail, c.Fix = everyChangeDetail, adviseOnSuppressor(n, HidesEveryChange, false)
	a.confirm(c)
}
