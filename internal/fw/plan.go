package fw

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// plan is one call of ModifyPlan. It is the [engine.Host] of the rules.
type plan struct {
	*binding
	ctx   context.Context
	req   resource.ModifyPlanRequest
	resp  *resource.ModifyPlanResponse
	inner resource.ResourceWithModifyPlan // nil if the resource has no ModifyPlan

	// config has the defaults of the attributes that have been read from a view.
	config, prior, frameworkPlan model.Value
	// comparedPrior is prior, with the values that an import omitted.
	comparedPrior model.Value
	// plannerView has the values that rules have planned. ruleView also has those that custom modifiers have planned.
	plannerView, ruleView *model.View

	attributes []*attributePlan
	deferred   []*attributePlan

	isCreate, isImported bool
	// isUpdate is true if the config or a rule changes the resource, so that computed values are unknown.
	isUpdate                 bool
	haveRulesRun, isFinished bool
	ruleReplacements         []*model.Change
	// withheldReplacements holds the nodes whose modifier requested a replacement that is not needed.
	withheldReplacements map[*origin]bool
	record               planRecord
}

// attributePlan is the plan of one top-level attribute.
type attributePlan struct {
	node       *model.Node
	index      int
	planned    model.Value
	isDeferred bool
	// isChangedByRule is true if a rule planned a new value, and isSetByRule if it planned any.
	isChangedByRule, isSetByRule bool
	hasDefaults                  bool            // its defaults are in plan.config
	isModified                   bool            // its custom modifiers have changed the planner's value
	replacements                 []*model.Change // requested by its custom modifiers
}

// newPlan returns nil if the framework's plan needs no correction.
func newPlan(ctx context.Context, b *binding, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) *plan {
	takeKey(ctx, resp.Private, planKey, new(planRecord), &resp.Diagnostics)
	if req.Plan.Raw.IsNull() {
		return nil
	}
	p := &plan{
		binding: b, ctx: ctx, req: req, resp: resp, isCreate: req.State.Raw.IsNull(), withheldReplacements: make(map[*origin]bool),
		config: decode(b.root, req.Config.Raw), prior: decode(b.root, req.State.Raw), frameworkPlan: decode(b.root, req.Plan.Raw),
	}
	for i, n := range b.root.Fields {
		a := &attributePlan{node: n, index: i, planned: p.frameworkPlan.Items[i], isDeferred: isDeferred(n, p.config.Items[i], p.prior.At(i))}
		p.attributes = append(p.attributes, a)
		if !a.isDeferred && !p.isCreate && n.Contains(isSetWithDefaults) {
			a.isDeferred = hasOverwrittenValue(n, p.getConfig(n), a.planned)
		}
		if a.isDeferred {
			p.deferred = append(p.deferred, a)
		}
	}
	if b.hasConfiguredPaths {
		var configured configuredPaths
		if !getKey(ctx, req.Private, configuredKey, &configured, &resp.Diagnostics) {
			configured = configuredPaths{listsFalsePaths: true}
		}
		configured.mark(b.root, &p.prior, "")
	}
	if !b.hasDeclarations && p.deferred == nil && !containsServerChosen(p.prior) {
		return nil
	}
	p.createViews()
	return p
}

func (p *plan) createViews() {
	p.comparedPrior = p.prior
	var imported importRecord
	// In the second plan of a replacement, the private state is that of the old object.
	p.isImported = !p.isCreate && getKey(p.ctx, p.req.Private, importKey, &imported, &p.resp.Diagnostics)
	if p.isImported {
		p.comparedPrior = imported.getComparedPrior(p.binding, p.decodeConfig(p.ctx, p.req.Config.Raw, &p.resp.Diagnostics), p.prior)
	}
	p.plannerView = &model.View{Config: p.getConfig, State: p.newAttributeReader(p.comparedPrior), Plan: p.getFrameworkValue, Creating: p.isCreate, Imported: model.FromBool(p.isImported)}
	p.ruleView = new(*p.plannerView)
	if p.isImported {
		// Whether an omitted nested attribute was deleted is not known. So it is updated, but never replaced.
		rulePrior := decode(p.root, encode(p.root, p.comparedPrior))
		configuredPaths{}.mark(p.root, &rulePrior, "")
		p.ruleView.State = p.newAttributeReader(rulePrior)
	}
}

// getConfig returns the config of the top-level attribute n, with its defaults.
func (p *plan) getConfig(n *model.Node) model.Value {
	a := p.attributes[p.root.FieldIndex(n.Name)]
	if !a.hasDefaults {
		a.hasDefaults = true
		fillDefaults(p.ctx, n, path.Root(n.Name), &p.config.Items[a.index], &p.resp.Diagnostics)
	}
	return p.config.Items[a.index]
}

// getFrameworkValue returns what the framework's call of the custom modifiers has made of config.
func (p *plan) getFrameworkValue(n *model.Node, config, _ model.Value) model.Value {
	i := p.root.FieldIndex(n.Name)
	planned := p.frameworkPlan.Items[i]
	switch {
	case p.attributes[i].isDeferred, !n.Contains(hasModifiers), n.Contains(model.IsWriteOnly), config.ContainsUnknown():
		return config
	case isLeftToServer(n, config) && (planned.IsUnknown() || model.Identical(planned, p.prior.At(i))):
		return config
	}
	return n.NullifyComputedUnknowns(planned)
}

func (p *plan) run(inner resource.ResourceWithModifyPlan) {
	p.inner, p.isUpdate = inner, p.isCreate || slices.ContainsFunc(p.attributes, p.isConfigChanged)
	p.planAttributes(p.deferred)
	if p.resp.Diagnostics.HasError() {
		return
	}
	run := &engine.Run{View: p.ruleView, Ctx: p.ctx, Host: p, Meta: p.getMeta()}
	p.haveRulesRun = true
	p.program.Plan(run, true)
	if !run.HasError() {
		p.finish()
	}
	appendRunDiagnostics(run, &p.resp.Diagnostics)
	takeKey(p.ctx, p.resp.Private, replacedKey, new(bool), &p.resp.Diagnostics)
	for name, result := range run.Decided {
		if result != model.False {
			p.record.Decided = append(p.record.Decided, name)
		}
	}
	if len(p.record.Decided)+len(p.record.WithPriorValue) > 0 || p.record.IsStateOnly {
		slices.Sort(p.record.Decided)
		setKey(p.ctx, p.resp.Private, planKey, p.record, &p.resp.Diagnostics)
	}
	if !p.isCreate && decision.IsEnabled(p.ctx) {
		p.logSuppressions()
	}
}

func (p *plan) logSuppressions() {
	for _, i := range p.tracked {
		n, a := p.root.Fields[i], p.attributes[i]
		if !getOrigin(n).isDeclared {
			continue
		}
		p.plannerView.IsRecorded = func(equal *model.Change) bool {
			// Terraform rejects a prior value in place of a null, and the reverse.
			return equal.Prior.IsNull() != equal.Config.IsNull() && !p.isPriorPlanned(a) &&
				n.GetAt(a.planned, equal.Path()[1:]).IsNull() == equal.Config.IsNull()
		}
		logDecisions(p.ctx, p.plannerView.Attribute(n, model.FromPlan), decision.Suppressed)
	}
}

// isConfigChanged reports whether the config of a changes the resource.
func (p *plan) isConfigChanged(a *attributePlan) bool {
	if a.isDeferred {
		return p.plannerView.Attribute(a.node, model.FromPlan).Differs() != model.False
	}
	config, prior := p.config.Items[a.index], p.prior.Items[a.index]
	switch {
	case a.node.WriteOnly, isSameValue(a.node, config, prior):
		return false
	case config.IsNull() && prior.IsNull() && !a.node.Contains(hasDefault):
		return false // the framework does not compare the types of two dynamic nulls
	case isDynamic(a.node) && !isLeftToServer(a.node, config):
		return true
	case p.plannerView.NewChange(a.node, prior, config).Differs() != model.False:
		return true
	case !a.node.Contains(hasDefault):
		return false
	}
	// The framework's plan has the defaults.
	return p.plannerView.NewChange(a.node, prior, a.node.NullifyComputedUnknowns(a.planned)).Differs() == model.True
}

// planAttributes replaces the planned values of attributes, and calls their custom modifiers.
func (p *plan) planAttributes(attributes []*attributePlan) {
	for _, a := range attributes {
		attributePlanner := planner{isUpdate: p.isUpdate, isChangedByRule: a.isChangedByRule}
		if p.isUpdate {
			attributePlanner.onPriorComputed = func() { p.record.addWithPriorValue(a.node.Name) }
		}
		change := p.plannerView.Attribute(a.node, model.FromConfig)
		if a.isSetByRule {
			change = p.plannerView.Attribute(a.node, model.FromPlan)
		}
		a.planned = attributePlanner.planAttribute(change, p.getConfig(a.node), p.prior.At(a.index))
		a.isModified, a.replacements = false, nil
	}
	p.runModifiers(attributes)
}

// HasChanges implements [engine.Host].
func (p *plan) HasChanges() bool {
	return p.isUpdate || slices.ContainsFunc(p.deferred, func(a *attributePlan) bool { return a.isChangedByRule || !p.isPriorPlanned(a) })
}

// ShowsChange implements [engine.Host]. The framework loses no unknown.
func (*plan) ShowsChange(*model.Change) bool { return true }

// IsReplacement implements [engine.Host]. It is called after the last rule.
func (p *plan) IsReplacement() bool {
	p.finish()
	return len(p.resp.RequiresReplace) > 0 || getKey(p.ctx, p.resp.Private, replacedKey, new(bool), &p.resp.Diagnostics)
}

// Replace implements [engine.Host].
func (p *plan) Replace(change *model.Change) error {
	p.ruleReplacements = append(p.ruleReplacements, change)
	return nil
}

// Set implements [engine.Host].
func (p *plan) Set(change *model.Change, value model.Value) error {
	a := p.attributes[p.root.FieldIndex(change.Path()[0].Name)]
	p.plannerView.Override(change, value)
	a.isSetByRule = true
	a.isChangedByRule = a.isChangedByRule || !model.Identical(value, change.Prior)
	return nil
}

// finish completes the plan after the rules, and calls the resource's ModifyPlan.
func (p *plan) finish() {
	if p.isFinished {
		return
	}
	p.isFinished = true
	p.reconcile()
	if p.resp.Diagnostics.HasError() {
		return
	}
	planned := p.encodePlan()
	p.resp.Plan.Raw = planned
	if p.inner != nil {
		p.req.Plan = p.resp.Plan
		earlier := p.resp.Diagnostics
		p.inner.ModifyPlan(p.ctx, p.req, p.resp)
		p.resp.Diagnostics.Append(earlier...)
		p.record.IsStateOnly = p.record.IsStateOnly && p.resp.Plan.Raw.Equal(planned)
	}
	replacements := p.ruleReplacements
	for _, a := range p.attributes {
		replacements = append(replacements, a.replacements...)
	}
	plannedValue := p.getPlannedValue()
	for _, change := range replacements {
		if steps := findChangedPrefix(p.root, change.Path(), p.prior, plannedValue); steps != nil && !p.isCreate {
			p.resp.RequiresReplace.Append(toFrameworkPath(steps))
		}
	}
}

func (p *plan) isPriorPlanned(a *attributePlan) bool {
	return isSameValue(a.node, a.planned, p.prior.At(a.index))
}

func (p *plan) getPlannedValue() model.Value {
	items := make([]model.Value, len(p.attributes))
	for i, a := range p.attributes {
		items[i] = a.planned
	}
	return model.NewComposite(items)
}

func (p *plan) encodePlan() tftypes.Value {
	planned := p.getPlannedValue()
	if len(getContents[map[string]tftypes.Value](p.req.Plan.Raw)) == len(p.attributes) && isSameValue(p.root, planned, p.prior) {
		return p.req.State.Raw
	}
	return replaceAttributes(p.root, p.req.Plan.Raw, p.frameworkPlan, planned)
}
