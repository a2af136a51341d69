package fw

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// modifierPass calls the custom plan modifiers of top-level attributes with the
// framework's request and in its order: an object's before those of its fields.
type modifierPass struct {
	*plan
	requestPlan tfsdk.Plan
	// getAligned returns the config or the prior state with each list element at its planned index.
	getAligned [truncatedPrior + 1]func() tftypes.Value
}

// modifierTarget is a value whose modifiers are to be called.
type modifierTarget struct {
	*model.Change
	attribute  *attributePlan
	userConfig model.Value
	path       path.Path
	// config and state are those of the request. path addresses the same element in them and in the plan.
	config, state tftypes.Value
	// inheritsComputed is false if the prior value is absent, or may be another element's.
	inheritsComputed bool
	// hasUnknownKey is true if the key of an enclosing element is unknown.
	hasUnknownKey bool
}

// runModifiers replaces the planned value of each of attributes by the result of its modifiers.
func (p *plan) runModifiers(attributes []*attributePlan) {
	getPlan := sync.OnceValue(p.encodePlan)
	for _, a := range attributes {
		if !a.node.Contains(hasModifiers) {
			continue
		}
		change, initial := p.ruleView.Attribute(a.node, model.FromPlan), a.planned
		pass := modifierPass{plan: p, requestPlan: tfsdk.Plan{Schema: p.req.Plan.Schema, Raw: getPlan()}}
		for mode := range pass.getAligned {
			pass.getAligned[mode] = sync.OnceValue(func() tftypes.Value { return p.encodeAligned(change, a.index, initial, alignment(mode)) })
		}
		a.planned = pass.modify(modifierTarget{
			Change: change, attribute: a, userConfig: p.config.Items[a.index], path: path.Root(a.node.Name),
			config: p.req.Config.Raw, state: p.req.State.Raw, inheritsComputed: true,
		}, initial)
		a.isModified = !model.Identical(a.planned, initial)
	}
}

// encodeAligned returns the request's config or state, with the top-level attribute at index aligned to planned.
func (p *plan) encodeAligned(change *model.Change, index int, planned model.Value, mode alignment) tftypes.Value {
	raw, original := p.req.State.Raw, p.comparedPrior
	if mode == alignedConfig {
		raw, original = p.req.Config.Raw, removeDefaults(p.config)
	}
	if original.IsNull() {
		return raw
	}
	aligned := cloneItems(original)
	aligned.Items[index] = alignElements(change, planned, original.Items[index], mode)
	return replaceAttributes(p.root, raw, original, aligned)
}

func (m modifierPass) modify(t modifierTarget, planned model.Value) model.Value {
	n := t.Node
	if hasModifiers(n) {
		planned = m.callModifiers(t, planned)
	}
	if !getOrigin(n).isNested || len(planned.Items) == 0 {
		return planned
	}
	planned = cloneItems(planned)
	for i, match := range listPlannedChildren(t.Change, planned) {
		if m.resp.Diagnostics.HasError() || !match.Node.Contains(hasModifiers) {
			continue
		}
		item, child := planned.Items[i], t
		child.Change, child.inheritsComputed = match.Change, t.inheritsComputed && match.InheritsComputed && t.Prior.IsKnownNonNull()
		child.userConfig = n.GetAt(t.userConfig, attrpath.Path{match.Step})
		child.path = appendStep(t.path, n.StepAt(i, item))
		switch {
		case n.Kind == model.Set:
			child.path = t.path.AtSetValue(m.toFrameworkValue(n.Elem, item))
		case n.Kind == model.List && match.PriorIndex < 0:
			child.config, child.state = m.getAligned[alignedConfig](), m.getAligned[truncatedPrior]()
		case n.Kind == model.List && match.PriorIndex != i, n.Kind == model.List && match.Step.Index != i:
			child.config, child.state = m.getAligned[alignedConfig](), m.getAligned[alignedPrior]()
		}
		for _, field := range n.Key {
			if match.Confidence < model.SameElement && match.Config.At(field).IsUnknown() {
				child.hasUnknownKey = true
			}
		}
		planned.Items[i] = m.modify(child, item).WithKey(item.Key)
	}
	return planned
}

func (m modifierPass) callModifiers(t modifierTarget, initial model.Value) model.Value {
	planned, isCopyDiscarded := initial, false
	for _, modifier := range getOrigin(t.Node).modifiers {
		diagnosticCount := len(m.resp.Diagnostics)
		result, requiresReplace := m.callModifier(modifier, t, t.Prior, planned)
		if m.resp.Diagnostics.HasError() {
			return planned
		}
		if m.copiesInvalidPrior(modifier, t, planned, result) {
			result, isCopyDiscarded = planned, !t.Config.IsUnknown()
		}
		planned = result
		switch {
		case !requiresReplace:
		case isCopyDiscarded && planned.IsUnknown():
			// The value is unknown only because its element is not identified. The modifiers had planned no change.
			m.resp.Diagnostics = m.resp.Diagnostics[:diagnosticCount]
		case m.isReplacementNeeded(t, initial, planned):
			t.attribute.replacements = append(t.attribute.replacements, t.Change)
		default:
			// Its warnings would announce a replacement that does not happen.
			m.resp.Diagnostics = m.resp.Diagnostics[:diagnosticCount]
			m.withheldReplacements[getOrigin(t.Node)] = true
		}
	}
	// Rules compare what a modifier has planned. A prior value in place of unknown tells them nothing.
	isPriorForUnknown := initial.IsUnknown() && t.Config.IsNull() && model.Identical(planned, t.Prior)
	if !m.haveRulesRun && !isPriorForUnknown && !model.Identical(planned, initial) {
		m.ruleView.Override(t.Change, t.Node.NullifyComputedUnknowns(planned))
	}
	return planned
}

// copiesInvalidPrior reports whether modifier acts like UseStateForUnknown where a
// rule has planned unknown, or where the prior value is not this element's.
func (m modifierPass) copiesInvalidPrior(modifier hook, t modifierTarget, planned, result model.Value) bool {
	isRecomputed := t.Config.IsUnknown() && t.Node.IsOmitted(t.userConfig)
	switch {
	case m.isCreate, !planned.IsUnknown(), !model.Identical(result, t.Prior):
		return false
	case t.inheritsComputed && !isRecomputed:
		return false
	}
	// A modifier that computes this value from something else plans it again.
	probed, _ := m.callModifier(modifier, t, model.UnknownValue, planned)
	return probed.IsUnknown()
}

// isReplacementNeeded decides on a modifier's request to replace the resource.
// initial is the planner's value, and planned the value that the modifiers have returned.
func (m modifierPass) isReplacementNeeded(t modifierTarget, initial, planned model.Value) bool {
	n, o := t.Node, getOrigin(t.Node)
	switch {
	case n.WriteOnly:
		return true // only the modifier can compare it
	case model.Identical(planned, t.Prior):
		return false
	case t.hasUnknownKey && !isKeyField(t.Change):
		return false // the prior value may belong to another element
	case !model.Identical(planned, initial), !getOrigin(t.attribute.node).isDeclared:
		return true // no declaration is involved
	case t.Config.NeverReplaces():
		return false
	case t.attribute.isSetByRule && t.WithConfigValue(removeNeverReplacing(t.Config)).Differs() == model.False && !isLeftToServer(n, t.userConfig):
		return false
	case isLeftToServer(n, t.Config) && !t.Config.Defaulted && t.Differs() == model.False:
		// The value is unknown only because the resource is updated. Another modifier may have left it so on purpose.
		isOnlyRequiresReplace := o.hasStockRequiresReplace && len(o.modifiers) == 1
		return !isOnlyRequiresReplace && !t.Prior.Defaulted
	}
	return !t.IsInUnchangedValue()
}

// removeNeverReplacing returns config without the values that rules have planned in place of a replacement.
func removeNeverReplacing(config model.Value) model.Value {
	if config.NeverReplaces() {
		return model.Value{}
	}
	config = cloneItems(config)
	for i, item := range config.Items {
		config.Items[i] = removeNeverReplacing(item)
	}
	return config
}

// isKeyField reports whether change is a field of the key of its element.
func isKeyField(change *model.Change) bool {
	if change.Parent == nil || change.Parent.Parent == nil {
		return false
	}
	return slices.Contains(change.Parent.Parent.Node.Key, change.Parent.Node.FieldIndex(change.Node.Name))
}

// ReplacesOnUnknown implements [engine.Run.HostReplacesOnUnknown], by calling the modifiers at and around change.
func (p *plan) ReplacesOnUnknown(change *model.Change) bool {
	pass, diags := modifierPass{plan: p, requestPlan: p.req.Plan}, p.resp.Diagnostics
	defer func() { p.resp.Diagnostics = diags }()
	for ; change != nil; change = change.Parent {
		target := modifierTarget{Change: change, userConfig: change.Config, path: toFrameworkPath(change.Path()), config: p.req.Config.Raw, state: p.req.State.Raw}
		for _, modifier := range getOrigin(change.Node).modifiers {
			if _, requiresReplace := pass.callModifier(modifier, target, change.Prior, model.UnknownValue); requiresReplace {
				return true
			}
		}
	}
	return false
}

func (m modifierPass) callModifier(modifier hook, t modifierTarget, prior, planned model.Value) (result model.Value, requiresReplace bool) {
	ctx, n, diags := m.ctx, t.Node, &m.resp.Diagnostics
	result, resp := modifier.call(ctx, n, diags, func(req, resp reflect.Value) {
		setField(req, "Path", t.path)
		setField(req, "PathExpression", t.path.Expression())
		setField(req, "Config", tfsdk.Config{Schema: m.req.Config.Schema, Raw: t.config})
		setField(req, "State", tfsdk.State{Schema: m.req.State.Schema, Raw: t.state})
		setField(req, "Plan", m.requestPlan)
		setField(req, "Private", m.resp.Private)
		setField(resp, "Private", m.resp.Private)
		modifier.setValueField(ctx, req, "ConfigValue", m.toFrameworkValue(n, removeDefaults(t.userConfig)), diags)
		modifier.setValueField(ctx, req, "StateValue", m.toFrameworkValue(n, prior), diags)
		modifier.setValueField(ctx, req, "PlanValue", m.toFrameworkValue(n, planned), diags)
		getFieldOfValue(resp, "PlanValue").Set(getFieldOfValue(req, "PlanValue"))
	})
	return result, getFieldOfValue(resp, "RequiresReplace").Bool()
}

func (m modifierPass) toFrameworkValue(n *model.Node, v model.Value) attr.Value {
	return toFrameworkValue(m.ctx, getOrigin(n).valueType, n, v, &m.resp.Diagnostics)
}
