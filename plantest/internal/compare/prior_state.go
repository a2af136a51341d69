package compare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// priorState is the state that the old version leaves for a config, and what
// both versions make of it while the config is unchanged.
type priorState struct {
	state                  cty.Value // null if the old version cannot produce one
	createPlan             cty.Value // what the state was generated from
	options                generate.StateOptions
	oldUpgrade, newUpgrade generate.Outcome
	oldPlan, newPlan       generate.Outcome
	// newPriorForEdits is a prior state for which the new version's plan is empty,
	// so that an edit shows only its own effect. It is nil if there is none.
	newPriorForEdits *terraform.Object
	// skipReason says why edits cannot be compared, if that is not a finding.
	skipReason generate.SkipReason
	// dependsOnPlaceholder is true if the new version's error may be caused by a generated computed value.
	dependsOnPlaceholder bool
	isChecked            bool
}

const (
	reasonPlaceholderRejected = "the new version rejects a generated id or computed value"
	reasonIncompatibleSchema  = "the new schema does not accept the config"
	reasonNewPlanNotEmpty     = "the new version's plan for the unchanged config fails or is never empty"
)

var (
	// stateVariants starts with the fullest state, so that a lost value shows.
	stateVariants = slices.Concat([]generate.StateOptions{{Placeholder: generate.PlaceholderID, FillCollections: true}}, generate.StateVariants)
	// alternativePlaceholders start with composite ids, which upgraders often split.
	alternativePlaceholders = slices.Concat([]string{"1/2/3/4/5/6/7/8/9", "1:2:3:4:5:6", "1,2,3,4"}, generate.Placeholders[1:])
	idErrorPattern          = regexp.MustCompile(`(?i)\b(id|arn|identifier)\b`)
)

func (c *comparer) getPriorState(config cty.Value) *priorState {
	key := string(generate.EncodeJSON(config))
	if c.priorStates[key] == nil {
		c.priorStates[key] = c.buildPriorState(config)
	}
	return c.priorStates[key]
}

func (c *comparer) buildPriorState(config cty.Value) *priorState {
	created := c.oldGenerator.PlanCreate(config)
	switch {
	case !created.OK:
		return &priorState{skipReason: created.GetSkipReason()}
	case c.validateOnly:
		created.After = generate.ApproximateCreatePlan(created.Config, c.old.Resource.Schema)
	case len(c.oldGenerator.FindSecrets(config, created)) > 0:
		return &priorState{skipReason: generate.SkipReason{Reason: generate.ReasonNoEmptyPlan}}
	}

	p := c.findOldState(config, created)
	if !p.oldUpgrade.OK {
		return &priorState{skipReason: p.oldUpgrade.GetSkipReason()}
	}
	c.runNewVersion(p, config)
	if hasFailed(p.getNewFailure()) {
		p = c.retryPlaceholders(p, config, created)
	}
	c.prepareEdits(p, config)
	return p
}

// findOldState returns the first state for which the old version's plan is empty, or else the first state.
func (c *comparer) findOldState(config cty.Value, created generate.Outcome) *priorState {
	var first *priorState
	for i := 0; i < len(stateVariants); i++ {
		p := c.runOldVersion(config, created, stateVariants[i])
		if c.isStableInOld(p) || p.oldPlan.NeedsClient() {
			return p
		}
		if first == nil {
			first = p
		}
		if generate.AdvancePlaceholders(p.oldPlan.Errors) {
			i = -1
		}
	}
	return first
}

func (c *comparer) isStableInOld(p *priorState) bool {
	if c.validateOnly {
		return p.oldUpgrade.OK
	}
	return p.oldPlan.Action == terraform.NoChange
}

func (c *comparer) runOldVersion(config cty.Value, created generate.Outcome, options generate.StateOptions) *priorState {
	p := &priorState{state: c.generator.BuildState(created, options), createPlan: created.After, options: options}
	p.oldUpgrade = c.upgrade(c.old, p.state)
	if p.oldUpgrade.OK {
		p.oldPlan = c.plan(c.old, generate.Request{Config: config, Prior: &p.oldUpgrade.Prior})
	}
	return p
}

func (c *comparer) runNewVersion(p *priorState, config cty.Value) {
	p.newUpgrade = c.upgrade(c.new, p.state)
	if p.newUpgrade.OK && c.isStableInOld(p) && c.findIncompatibleNode(config) == nil {
		p.newPlan = c.plan(c.new, generate.Request{Config: config, Prior: &p.newUpgrade.Prior})
	}
}

// upgrade has session load the state as the old version stores it, with every null attribute.
func (c *comparer) upgrade(session *generate.Session, state cty.Value) generate.Outcome {
	value, err := generate.Convert(state, c.old.Resource.Schema)
	if err != nil {
		return generate.Outcome{}
	}
	stored, err := c.old.Resource.Store(terraform.Object{Value: value})
	if err != nil {
		return generate.Outcome{}
	}
	return session.Upgrade(stored.JSON, stored.Version)
}

// getNewFailure returns the new version's upgrade if it failed, and otherwise its plan.
func (p *priorState) getNewFailure() generate.Outcome {
	if !p.newUpgrade.OK {
		return p.newUpgrade
	}
	return p.newPlan
}

// retryPlaceholders returns a state that differs from failed only in its generated
// strings and that both versions accept. If there is none, it returns failed.
func (c *comparer) retryPlaceholders(failed *priorState, config cty.Value, created generate.Outcome) *priorState {
	failure, options := failed.getNewFailure(), failed.options
	if !failure.Validated { // validation does not see the state
		return failed
	}
	placeholders := alternativePlaceholders
	if failure.Panic != nil && failure.Panic.IsRemote {
		placeholders = placeholders[:2]
	}
	failed.dependsOnPlaceholder = !failed.newUpgrade.OK && c.mayBeAboutPlaceholder(failure, config)
	for _, placeholder := range placeholders {
		options.Placeholder = placeholder
		p := c.runOldVersion(config, created, options)
		if !c.isStableInOld(p) {
			continue
		}
		c.runNewVersion(p, config)
		retried := p.getNewFailure()
		if !hasFailed(retried) {
			return p
		}
		// Custom types reject a placeholder at its own path, and each may need another.
		generate.AdvancePlaceholders(retried.Errors)
		failed.dependsOnPlaceholder = failed.dependsOnPlaceholder || retried.GetFirstError() != failure.GetFirstError()
	}
	return failed
}

// mayBeAboutPlaceholder reports whether an upgrader's error names the id, or a computed
// string such as a key. No generated value may have the format that it needs.
func (c *comparer) mayBeAboutPlaceholder(failure generate.Outcome, config cty.Value) bool {
	if failure.HasMisuseError() || len(failure.Errors) == 0 {
		return false
	}
	return failure.MatchesError(idErrorPattern) || slices.ContainsFunc(c.root.Children, func(n *generate.Node) bool {
		if !n.Computed || !n.IsPrimitive() || !n.HasStrings() || n.IsSetIn(config) || c.schemaChanges[n].isTypeChange {
			return false
		}
		// An error says "private key" for private_key_pem.
		words := strings.SplitN(n.Name, "_", 3)
		return generate.ContainsName(failure.GetFirstError(), strings.Join(words[:min(len(words), 2)], "_"))
	})
}

// prepareEdits sets p.newPriorForEdits, or else p.skipReason.
func (c *comparer) prepareEdits(p *priorState, config cty.Value) {
	failure := p.getNewFailure()
	switch {
	case c.validateOnly:
	case p.oldPlan.NeedsClient():
		p.skipReason = p.oldPlan.GetSkipReason()
	case !c.isStableInOld(p):
		p.skipReason = generate.SkipReason{Reason: generate.ReasonNoEmptyPlan, Detail: generate.ShortenMessage(p.oldPlan.GetFirstError())}
	case failure.NeedsClient():
		p.skipReason = failure.GetSkipReason()
	case p.dependsOnPlaceholder:
		p.skipReason = generate.SkipReason{Reason: reasonPlaceholderRejected, Detail: generate.ShortenMessage(failure.GetFirstError())}
	case c.findIncompatibleNode(config) != nil:
		p.skipReason.Reason = reasonIncompatibleSchema
	case p.newPlan.Action == terraform.NoChange:
		p.newPriorForEdits = &p.newUpgrade.Prior
	case p.newPlan.Action == terraform.Update, p.newPlan.Action == terraform.Replace:
		migrated := &terraform.Object{Value: fillUnknowns(p.newPlan.DecodeInPlacePlan(), p.newPlan.Before)}
		if c.plan(c.new, generate.Request{Config: config, Prior: migrated}).Action == terraform.NoChange {
			p.newPriorForEdits = migrated
		} else {
			p.skipReason.Reason = reasonNewPlanNotEmpty
		}
	default:
		p.skipReason = generate.SkipReason{Reason: reasonNewPlanNotEmpty, Detail: generate.ShortenMessage(failure.GetFirstError())}
	}
}

// fillUnknowns returns the state that applying planned would leave if the API changed nothing else.
func fillUnknowns(planned, prior cty.Value) cty.Value {
	filled, _ := cty.Transform(planned, func(path cty.Path, value cty.Value) (cty.Value, error) { // the callback never fails
		if value.IsKnown() {
			return value, nil
		}
		// A path into a set does not apply, because the element contains the unknown.
		if priorValue, err := path.Apply(prior); err == nil && terraform.IsKnownNonNull(priorValue) {
			return priorValue, nil
		}
		// SDKv2 plans a null computed collection as unknown again.
		switch ty := value.Type(); {
		case ty.IsListType():
			return cty.ListValEmpty(ty.ElementType()), nil
		case ty.IsSetType():
			return cty.SetValEmpty(ty.ElementType()), nil
		case ty.IsMapType():
			return cty.MapValEmpty(ty.ElementType()), nil
		}
		return cty.NullVal(value.Type()), nil
	})
	return filled
}
