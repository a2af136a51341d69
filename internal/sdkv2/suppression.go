package sdkv2

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// suppression is the result of a suppressor for all flatmap keys of one attribute.
type suppression struct {
	key string
	// pathLength is the number of steps in key.
	pathLength   int
	resourceType cty.Type
	// change is nil if nothing can be suppressed.
	change       *model.Change
	recordsUnset bool

	// suppressesAll covers every key, suppressesEntries single keys of a map, and suppressesCount its count.
	suppressesAll, suppressesEntries, suppressesCount bool
}

func (s *boundSuppressor) getSuppression(cache *diffCache, k string) *suppression {
	key, _ := cutKey(k, s.path)
	// The SDK calls a suppressor for all keys of one attribute in a row.
	if last := cache.lastSuppressions[s]; last != nil && last.key == key {
		return last
	}
	result := &suppression{key: key, pathLength: len(s.path), resourceType: cache.config.Type(), recordsUnset: s.recordsUnset}
	cache.lastSuppressions[s], cache.currentAttribute = result, s.attribute
	attribute := cache.view.Attribute(s.attribute, model.FromPlan)
	// If the configuration omits the attribute but the plan changes it, this is an apply and CustomizeDiff has set it.
	if s.attribute.Computed && s.attribute.IsOmitted(attribute.Config) && cache.plansChange(attrpath.Path{s.attribute.Step()}) {
		return result
	}
	path := parseKey(result.resourceType, key)
	if path == nil {
		return result
	}
	result.change = descendChange(attribute, path[1:])
	if result.change == nil {
		return result
	}
	if s.readsUnknownAsZero && result.change.Config.IsKnownNonNull() {
		result.change = result.change.WithConfigValue(replaceUnknownsOverZero(s.node, result.change.Config, result.change.Prior))
	}
	result.suppressesAll = result.canPlanPriorValue(result.change) && !s.reorderMovesWriteOnly(result.change) && !leavesDeletionToHash(result.change)
	if !result.suppressesAll && s.node.Kind == model.Map {
		result.decideEntries()
	}
	// In an apply, a condition can read other values than in the plan. The plan is final by then.
	if s.isConditional && cache.isApply && cache.plansChange(path) {
		*result = suppression{key: key}
	}
	return result
}

func (s *suppression) canPlanPriorValue(change *model.Change) bool {
	if !change.CanPlanPriorValue() {
		return false
	}
	return !s.recordsUnset || !change.SetsUnsetValue()
}

// leavesDeletionToHash reports whether an undeclared set with a custom hash omits an Optional and
// Computed field that has a prior value. The hash then decides, as it does without Attach.
func leavesDeletionToHash(change *model.Change) bool {
	if n := change.Node; n.Kind != model.Set || n.IsDeclared() || !n.Contains(hasCustomHash) {
		return false
	}
	differsUnder := func(edit func(*model.Node)) bool {
		n := change.Node.Clone()
		n.Elem.Visit(edit)
		return change.WithNode(n).Differs() != model.False
	}
	omitsField := differsUnder(func(n *model.Node) { n.Computed = n.Computed && !n.Optional })
	// Terraform proposes the prior value of an omitted attribute if all else in its block is identical.
	return omitsField && differsUnder(func(n *model.Node) { n.NullEquality, n.Computed = model.NullIsDistinct, n.Computed && !n.Block })
}

// replaceUnknownsOverZero returns config with the prior value for each unknown one that the SDK reads as that zero.
func replaceUnknownsOverZero(n *model.Node, config, prior model.Value) model.Value {
	switch {
	case config.IsUnknown() && n.Kind != model.String && n.IsZero(prior):
		return prior
	case n.Kind != model.Object && n.Kind != model.List:
		return config
	}
	config.Items = slices.Clone(config.Items)
	for i, item := range config.Items {
		config.Items[i] = replaceUnknownsOverZero(n.ChildAt(i), item, prior.At(i))
	}
	return config
}

// descendChange follows steps through the blocks, elements and entries that both sides have. Otherwise it returns nil.
func descendChange(change *model.Change, steps attrpath.Path) *model.Change {
	for _, step := range steps {
		if !change.Config.IsKnownNonNull() || !hasItemOnBothSides(change, step) {
			return nil
		}
		change = change.Child(step)
	}
	return change
}

func hasItemOnBothSides(change *model.Change, step attrpath.Step) bool {
	switch step.Kind {
	case attrpath.Attr:
		return true
	case attrpath.Index:
		return step.Index < min(len(change.Config.Items), len(change.Prior.Items))
	case attrpath.Key:
		return change.Config.Entry(step.Name).IsKnownNonNull() && change.Prior.Entry(step.Name).IsKnownNonNull()
	}
	// The elements of a set are suppressed together or not at all.
	return false
}

func (s *suppression) decideEntries() {
	config, prior := s.change.Config, s.change.Prior
	// The SDK then has no key for each entry.
	if config.ContainsUnknown() {
		return
	}
	preservedCount, sharedCount := 0, 0
	for _, entry := range prior.Items {
		switch {
		case config.Entry(entry.Key).IsKnownNonNull():
			sharedCount++
		case s.change.PreservesKey(entry.Key):
			preservedCount++
		}
	}
	s.suppressesEntries = true
	switch {
	case preservedCount == 0:
	case len(config.Items) == 0:
		// The SDK takes a count of zero as the order to remove every key.
		s.suppressesCount = true
	default:
		s.suppressesCount = sharedCount == len(config.Items) && sharedCount+preservedCount == len(prior.Items)
	}
}

func (s *suppression) suppresses(k, oldValue, newValue string, d *schema.ResourceData) bool {
	if s.suppressesAll || s.change == nil {
		return s.suppressesAll
	}
	origin := getOrigin(s.change.Node)
	switch {
	case k == s.key:
	case isCountKey(k):
		if s.suppressesCount {
			return true
		}
	case s.suppressesEntries || origin.helper.comparesEachString():
		if path := parseKey(s.resourceType, k); path != nil && s.suppressesItem(path[s.pathLength:]) {
			return true
		}
	}
	return slices.ContainsFunc(origin.guardedSuppressors, func(g guardedSuppressor) bool {
		return g.isEnabled(s.change) && g.suppress(k, oldValue, newValue, d)
	})
}

// suppressesItem decides for one value inside a collection that changes.
func (s *suppression) suppressesItem(steps attrpath.Path) bool {
	resolved := s.change.ResolveConditions()
	if s.suppressesEntries && len(steps) == 1 && s.change.PreservesKey(steps[0].Name) {
		return !s.recordsUnset || !resolved.Child(steps[0]).SetsUnsetValue()
	}
	if !getOrigin(s.change.Node).helper.comparesEachString() {
		return false
	}
	leaf := descendChange(resolved, steps)
	if leaf == nil || !leaf.Config.IsKnownNonNull() {
		return false
	}
	hasForm := leaf.Node.Kind == model.String || len(leaf.Node.Forms) > 0
	return hasForm && s.canPlanPriorValue(leaf)
}

// guardedSuppressor is a custom suppressor inside When.
type guardedSuppressor struct {
	// conditionals has a nil Evaluate for a condition that can never be true.
	conditionals []*model.Conditional
	suppress     schema.SchemaDiffSuppressFunc
}

func (g guardedSuppressor) isEnabled(change *model.Change) bool {
	return !slices.ContainsFunc(g.conditionals, func(conditional *model.Conditional) bool {
		return conditional.Evaluate == nil || change.View.EvalCondition(conditional, change) != model.True
	})
}
