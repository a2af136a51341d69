package fw

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Request is the framework's request to a plan modifier of any type.
type Request struct {
	Config                             tfsdk.Config
	State                              tfsdk.State
	Path                               path.Path
	ConfigValue, PlanValue, StateValue attr.Value
}

// Modify runs h as a plan modifier, in a resource without Attach.
func (h *Helper) Modify(ctx context.Context, req Request, diags *diag.Diagnostics) (planned attr.Value, requiresReplace bool) {
	b, n, ancestors := h.findStandaloneNode(ctx, req, diags)
	if n == nil || req.State.Raw.IsNull() {
		return req.PlanValue, false
	}
	config, prior := toModelValue(ctx, n, req.ConfigValue, diags), toModelValue(ctx, n, req.StateValue, diags)
	fillDefaults(ctx, n, req.Path, &config, diags)
	change := new(model.View).NewChange(n, prior, config)
	if n.Computed && config.IsNull() && !req.PlanValue.IsUnknown() { // the prior value, or an earlier modifier's
		change = change.WithConfigValue(n.NullifyComputedUnknowns(toModelValue(ctx, n, req.PlanValue, diags)))
	}
	requiresReplace = h.RequiresReplace && change.Differs() != model.False
	if ancestors == nil && decision.IsEnabled(ctx) {
		logDecisions(ctx, change, decision.Suppressed)
	}

	corrected := planner{}.planAttribute(change, config, prior)
	// Update must find each write-only value at the index of its element. A modifier cannot
	// rule out an update, which an unknown computed value or ModifyPlan can cause.
	needsConfiguredOrder := false
	if movesWriteOnlyField(change, corrected) {
		needsConfiguredOrder = n.SetsWriteOnly(config) || b.hasChanges(ctx, req)
	}
	if needsConfiguredOrder {
		corrected = config
	}
	replacesOnReorder := needsConfiguredOrder && getOrigin(n).hasStockRequiresReplace
	if replacesOnReorder || hasMovedModifier(change, corrected) {
		diags.AddAttributeError(req.Path, "Cannot plan a list whose elements have moved",
			"The plan modifiers in this list would compare each element with another one. Keep the order of the existing elements, "+
				"and report this to the provider's developers: the resource needs fwequiv.Attach.")
		return req.PlanValue, false
	}
	isEqual := model.Identical(corrected, prior)
	needsDefaults, isInElement := n.Contains(isSetWithDefaults), slices.ContainsFunc(ancestors, (*model.Node).IsCollection)
	switch {
	case needsConfiguredOrder, n.IsOmitted(config) && !config.Defaulted:
		return req.PlanValue, requiresReplace
	case !isEqual && slices.ContainsFunc(ancestors, func(a *model.Node) bool { return a.Unordered }):
		// The list may be planned in its prior order, and then config is another element's.
		return req.PlanValue, requiresReplace
	case !needsDefaults && !isEqual, !needsDefaults && isUnedited(n, config, prior):
		return req.PlanValue, requiresReplace
	case !isEqual, n.Contains(isComputed) && !isInElement && b.hasChanges(ctx, req):
		value := planner{isUpdate: true}.planAttribute(change, config, prior)
		return toFrameworkValue(ctx, req.PlanValue.Type(ctx), n, value, diags), requiresReplace
	}
	return req.StateValue, requiresReplace
}

// hasMovedModifier reports whether planned has an element with custom modifiers at another index than its prior one.
func hasMovedModifier(change *model.Change, planned model.Value) bool {
	n := change.Node
	if len(planned.Items) == 0 || !n.Contains(hasModifiers) || !containsReorderableList(n) {
		return false
	}
	for i, child := range listPlannedChildren(change, planned) {
		isMoved := n.Kind == model.List && child.Confidence == model.SameElement && child.PriorIndex != i
		if isMoved && n.Elem.Contains(hasModifiers) {
			return true
		}
		if hasMovedModifier(child.Change, planned.Items[i]) {
			return true
		}
	}
	return false
}

// isUnedited reports whether prior has each configured value exactly, so that the framework's plan is correct.
func isUnedited(n *model.Node, config, prior model.Value) bool {
	if n.WriteOnly || isLeftToServer(n, config) && config.IsNull() {
		return true
	}
	if len(config.Items) == 0 || len(config.Items) != len(prior.Items) {
		return model.Identical(config, prior)
	}
	for i, item := range config.Items {
		if !isUnedited(n.ChildAt(i), item, prior.Items[i]) {
			return false
		}
	}
	return true
}

// loadStandaloneBinding returns nil for a unit test's request that has no schema.
func loadStandaloneBinding(ctx context.Context, requestSchema any) *binding {
	s, ok := requestSchema.(schema.Schema)
	if !ok {
		return nil
	}
	return loadBinding(s, false, func() *binding { return newBinding(ctx, s, false, nil) })
}

// findStandaloneNode returns the node that h is assigned to. It is nil if an error was added to diags.
func (h *Helper) findStandaloneNode(ctx context.Context, req Request, diags *diag.Diagnostics) (b *binding, n *model.Node, ancestors []*model.Node) {
	b = loadStandaloneBinding(ctx, req.State.Schema)
	if b != nil {
		if !b.validate(diags) {
			return nil, nil, nil
		}
		n, ancestors = findNode(b.root, req.Path.Steps())
	}
	if n == nil {
		n = newTypeNode(ctx, "value", req.PlanValue.Type(ctx))
	}
	if slices.Contains(getOrigin(n).helpers, h) {
		return b, n, ancestors
	}
	// Another modifier, or a unit test, has called h.
	o, local, at := *getOrigin(n), new(binding), attrpath.Path{n.Step()}
	n = n.Clone()
	o.helpers, n.Origin = []*Helper{h}, &o
	declareHelpers(declare.Context{Node: n, Path: at, Dialect: dialect, ReportError: local.addError}, false)
	n.Finish()
	local.validateStandalone(n, at, ancestors)
	if !local.validate(diags) {
		return nil, nil, nil
	}
	return b, n, ancestors
}

// validateStandalone adds an error for each helper of n that cannot be correct as a plan modifier.
func (b *binding) validateStandalone(n *model.Node, at attrpath.Path, ancestors []*model.Node) {
	for _, h := range getOrigin(n).helpers {
		// The framework calls no modifier in an object that is removed.
		canBeRemoved := slices.ContainsFunc(ancestors, func(a *model.Node) bool { return a.IsCollection() || !a.Required })
		if h.RequiresReplace && canBeRemoved {
			b.addError(at, "RequiresReplace in an object that can be removed needs fwequiv.Attach on the resource; or put it on the outermost attribute, around Fields")
		}
	}
	// The framework passes the prior value at the same index, which may belong to another element.
	hasMatch := len(getOrigin(n).helpers) > 0 && n.Contains(func(n *model.Node) bool { return len(n.Matches) > 0 })
	if hasMatch && slices.ContainsFunc(ancestors, (*model.Node).IsObjectCollection) {
		b.addError(at, "Matching in a list or set of objects needs fwequiv.Attach on the resource; or put it on the collection, in Fields")
	}
}

// hasChanges reports whether the config changes anything in the resource.
func (b *binding) hasChanges(ctx context.Context, req Request) bool {
	if b == nil || req.Config.Raw.IsNull() {
		return false
	}
	return !b.plansPriorState(b.decodeConfig(ctx, req.Config.Raw, new(diag.Diagnostics)), decode(b.root, req.State.Raw))
}

func (b *binding) plansPriorState(config, prior model.Value) bool {
	view := b.newView(config, prior)
	for i, n := range b.root.Fields {
		if !model.Identical(planner{}.planAttribute(view.Attribute(n, model.FromConfig), config.At(i), prior.At(i)), prior.At(i)) {
			return false
		}
	}
	return true
}
