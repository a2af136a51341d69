package fw

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// reconcile makes the computed values of all attributes agree with the final
// decision on whether the resource changes. The framework made that decision
// before any declaration or rule was applied.
func (p *plan) reconcile() {
	wasUpdate := p.isUpdate
	isChangedByRule := slices.ContainsFunc(p.deferred, func(a *attributePlan) bool { return a.isChangedByRule })
	if !wasUpdate && !isChangedByRule && p.tryRestorePrior() {
		return
	}
	p.isUpdate = true
	isMarked := p.hasFrameworkMarkedUnknowns()
	hasSuppressedEdit := slices.ContainsFunc(p.deferred, func(a *attributePlan) bool { return !isUnedited(a.node, p.config.Items[a.index], a.planned) })
	p.planAttributes(p.filterAttributes(func(a *attributePlan) bool {
		switch {
		case a.isDeferred:
			return a.isSetByRule || !wasUpdate
		case !isMarked:
			return a.node.Contains(isComputed)
		}
		// A modifier may have derived this value from the edit, which it read in the framework's plan.
		return hasSuppressedEdit && hasModifiers(a.node) && !getOrigin(a.node).isNested && isLeftToServer(a.node, p.config.Items[a.index])
	}))
}

// hasFrameworkMarkedUnknowns reports whether the framework found a change, and so planned computed values as unknown.
func (p *plan) hasFrameworkMarkedUnknowns() bool {
	return p.isCreate || !isSameValue(p.root, p.frameworkPlan, p.prior) ||
		slices.ContainsFunc(p.attributes, func(a *attributePlan) bool { return !a.isDeferred && p.isConfigChanged(a) })
}

// tryRestorePrior is for a config that changes nothing. It returns false if computed values must be unknown anyway.
func (p *plan) tryRestorePrior() bool {
	isStateOnly := false
	for _, a := range p.deferred {
		switch {
		case p.isPriorPlanned(a):
		case a.isModified: // the framework marks nothing unknown for a modifier's change
		case p.isStateOnlyChange(a):
			isStateOnly = true
		default:
			return false
		}
	}
	changed := p.filterAttributes(func(a *attributePlan) bool { return !a.isDeferred && !p.isPriorPlanned(a) })
	isChangedByModifier := len(changed) > 0 && !p.hasSuppressedChange()
	if isChangedByModifier || p.hasWrapperChange() {
		return !isStateOnly
	}
	// An unknown value may come from the suppressed change, or from a modifier that forces an update.
	// Only a call of the modifiers with the prior value tells which.
	p.planAttributes(changed)
	isForced := slices.ContainsFunc(p.attributes, func(a *attributePlan) bool { return a.isModified && !p.isPriorPlanned(a) })
	if isStateOnly && isForced {
		for _, a := range changed {
			a.planned, a.replacements = p.frameworkPlan.Items[a.index], nil
		}
		return false
	}
	p.record.IsStateOnly = isStateOnly
	return true
}

// hasSuppressedChange reports whether the framework found a change where the declarations find none.
func (p *plan) hasSuppressedChange() bool {
	planned, prior := getContents[map[string]tftypes.Value](p.req.Plan.Raw), getContents[map[string]tftypes.Value](p.req.State.Raw)
	return containsServerChosen(p.prior) || slices.ContainsFunc(p.deferred, func(a *attributePlan) bool {
		// The framework also tells numbers apart by their precision.
		return !model.Identical(p.frameworkPlan.Items[a.index], p.prior.Items[a.index]) || !planned[a.node.Name].Equal(prior[a.node.Name])
	})
}

// hasWrapperChange reports a change in an attribute that a wrapper around Attach has added to the schema.
func (p *plan) hasWrapperChange() bool {
	prior := getContents[map[string]tftypes.Value](p.req.State.Raw)
	for name, planned := range getContents[map[string]tftypes.Value](p.req.Plan.Raw) {
		if p.root.FieldIndex(name) < 0 && !planned.Equal(prior[name]) {
			return true
		}
	}
	return false
}

// isStateOnlyChange reports whether a semantically equal edit, which Terraform
// does not let a provider suppress, is to be stored without calling Update.
// That is so where a real change replaces the resource: Update has no code for it.
func (p *plan) isStateOnlyChange(a *attributePlan) bool {
	switch {
	case a.planned.ContainsUnknown(), len(a.replacements)+len(p.ruleReplacements) > 0:
		return false
	case !getOrigin(a.node).isNested && slices.Contains(p.program.Replaces, a.node.Name):
		return true
	}
	return p.differsOnlyWhereReplacing(a.node, a.planned, p.prior.Items[a.index])
}

func (p *plan) differsOnlyWhereReplacing(n *model.Node, planned, prior model.Value) bool {
	switch {
	case n.ForceNew, p.withheldReplacements[getOrigin(n)], isSameValue(n, planned, prior):
		return true
	case n.Name != "" && !n.IsConfigurable(): // it has moved with its element
		return true
	case len(planned.Items) == 0, len(planned.Items) != len(prior.Items):
		return false
	}
	for i, item := range planned.Items {
		if !p.differsOnlyWhereReplacing(n.ChildAt(i), item, prior.Items[i]) {
			return false
		}
	}
	return true
}

func (p *plan) filterAttributes(isIncluded func(*attributePlan) bool) []*attributePlan {
	return slices.DeleteFunc(slices.Clone(p.attributes), func(a *attributePlan) bool { return !isIncluded(a) })
}
