package fw

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// planner builds the planned value of an attribute from its config and prior
// value. It plans the prior value in place of a semantically equal one wherever
// Terraform accepts that.
//
// Terraform plans again during apply, and each known value must stay the same.
// So isUpdate decides only which computed values are unknown, and never a
// representation or an order.
type planner struct {
	// isUpdate is true if the resource changes, so that computed values may change too.
	isUpdate bool
	// isChangedByRule is true if a rule has planned a new value in the attribute.
	isChangedByRule bool
	// onPriorComputed, if set, is called for a computed value that is planned as its prior value in an update.
	onPriorComputed func()
}

// position is a value to plan. Its Config includes the values that rules have planned.
type position struct {
	*model.Change
	// userConfig is Config without those values.
	userConfig model.Value
	// Terraform checks the planned value against the config and the prior state
	// at the same index. In a list, these may belong to another element.
	checkedConfig, checkedPrior model.Value
	// isUnchecked is true where Terraform does not check the value, as in a set.
	isUnchecked bool

	confidence       model.Confidence
	inheritsComputed bool // the prior computed values belong to this element
	isInPriorValue   bool // an ancestor is planned as its prior value
	// The remaining fields describe the enclosing elements of sets.
	isInUnchangedElement bool
	isInEditedElement    bool // it is planned as configured
	isInUndecidedElement bool // it may resolve to a prior element, and then get that one's representation
}

// planAttribute plans a top-level attribute whose value in Terraform's state is prior.
func (p planner) planAttribute(change *model.Change, userConfig, prior model.Value) model.Value {
	return p.plan(position{
		Change: change, userConfig: userConfig, checkedConfig: userConfig, checkedPrior: prior,
		confidence: model.SameElement, inheritsComputed: !change.View.Creating,
	})
}

func (s position) isUnchanged() bool {
	switch {
	case s.isInPriorValue:
		return true
	case s.Parent == nil && s.View.Creating, s.Parent != nil && !s.Parent.Prior.IsKnownNonNull():
		return false // nothing is suppressed in a new resource or object
	}
	// A value under IgnoreUnrecorded must be planned, so that state records it.
	return s.IsSatisfiedBy(s.Prior, s.confidence) && !s.SetsUnsetValue()
}

func (p planner) plan(s position) model.Value {
	switch n := s.Node; {
	case n.WriteOnly:
		return model.Value{}
	case isLeftToServer(n, s.userConfig):
		return p.planOmitted(s)
	case n.Name != "" && !n.IsConfigurable():
		// The value comes from ignore_changes or a default, and no comparison has read it.
		s.isInPriorValue = false
	}
	return p.planConfigured(s)
}

// planOmitted plans a Computed attribute that the config omits.
func (p planner) planOmitted(s position) model.Value {
	switch {
	case s.isInPriorValue && !s.isUnchecked && !s.Node.IsOmitted(s.checkedConfig):
		// The configured element at this index sets the attribute, so it cannot be unknown.
		return s.Prior
	case !s.Node.IsConfigurable() && s.Config.IsKnownNonNull() && !s.Config.Defaulted && s.Node.Contains(isObject):
		// A rule has planned one field, so the others have their prior values.
		if p.onPriorComputed != nil {
			p.onPriorComputed()
		}
		return s.Config
	case !s.Config.IsNull(), s.Config.Defaulted, s.Node.Default != nil:
		// A default or a rule provides the value.
		s.userConfig, s.isUnchecked = s.Config, true
		s.isInPriorValue = s.isInPriorValue && s.Config.Defaulted
		return p.planConfigured(s)
	case !s.isUnchanged():
		return model.UnknownValue
	case !p.isUpdate:
		return s.Prior
	case !s.inheritsComputed, !s.Prior.IsKnownNonNull():
		return model.UnknownValue
	}
	switch n := s.ResolveConditions().Node; {
	case getOrigin(n).preservesComputed, n.PreservesOmitted, n.Ignored:
		return s.Prior
	case s.isInUnchangedElement && p.onPriorComputed != nil:
		// The framework plans it so, and providers send such ids to their API.
		p.onPriorComputed()
		return s.Prior
	}
	return model.UnknownValue
}

func (p planner) planConfigured(s position) model.Value {
	o := getOrigin(s.Node)
	switch {
	case !o.isNested, !s.Config.IsKnownNonNull(), s.isInPriorValue && s.Prior.IsNull():
		return s.planAtomic()
	case !s.Prior.IsKnownNonNull() || !s.isUnchanged():
	case !s.isUnchecked && !s.isInPriorValue && !model.Identical(s.Prior, s.checkedPrior):
		// The element has moved, and Terraform would compare its prior value with another element's.
	case s.isUnchecked, isValidByIndex(s.Node, s.checkedConfig, s.Prior):
		s.isInPriorValue = true
	case s.isInPriorValue, s.Node.Name != "" && !o.isBlock && !p.isChangedByRule:
		// Terraform accepts an attribute's entire prior value, which includes its computed values.
		if p.onPriorComputed != nil && s.Node.Contains(isComputed) {
			p.onPriorComputed()
		}
		return s.Prior
	}
	if s.Node.Kind == model.Object || s.Node.Kind == model.Map {
		return p.planFields(s)
	}
	return p.planElements(s)
}

// planAtomic plans a value that Terraform checks as a whole.
func (s position) planAtomic() model.Value {
	o := getOrigin(s.Node)
	switch {
	case s.isInPriorValue, s.isUnchecked && !s.isInEditedElement && s.isUnchanged():
		return s.Prior
	case s.isInUndecidedElement && s.Node.IsDeclared() && s.Node.Name != "" && !o.isNested:
		return model.UnknownValue
	case s.isUnchecked, s.Node.Name == "", o.isBlock:
		return s.Config
	case s.Config.IsNull(), s.checkedPrior.IsNull():
		// Terraform accepts the prior value for the config only if neither is null.
		return s.Config
	}
	confidence := s.confidence
	if s.Parent != nil && !model.Identical(s.Prior, s.checkedPrior) {
		confidence = model.DifferentElement
	}
	if s.IsSatisfiedBy(s.checkedPrior, confidence) && !s.SetsUnsetValue() {
		return s.checkedPrior
	}
	return s.Config
}

// planFields plans an object, or a map of objects.
func (p planner) planFields(s position) model.Value {
	shape := s.Config
	if s.isInPriorValue {
		shape = s.Prior
	}
	planned, parent := make([]model.Value, len(shape.Items)), s.ResolveConditions()
	for i, item := range shape.Items {
		step, child := s.Node.StepAt(i, item), s
		child.Change, child.inheritsComputed = parent.Child(step), s.inheritsComputed && s.Prior.IsKnownNonNull()
		at := attrpath.Path{step}
		child.userConfig, child.checkedConfig, child.checkedPrior = s.Node.GetAt(s.userConfig, at), s.Node.GetAt(s.checkedConfig, at), s.Node.GetAt(s.checkedPrior, at)
		planned[i] = p.plan(child).WithKey(item.Key)
	}
	return model.NewComposite(planned)
}

// planElements plans a list or set of objects.
func (p planner) planElements(s position) model.Value {
	planned := make([]model.Value, len(s.Config.Items))
	if s.isInPriorValue {
		planned = slices.Clone(s.Prior.Items)
	}
	matches, unmatchedCount := s.MatchElements(nil), len(s.Prior.Items)
	for _, match := range matches {
		if match.Confidence == model.SameElement {
			unmatchedCount--
		}
	}
	isSet := s.Node.Kind == model.Set
	for configIndex, match := range matches {
		index := configIndex
		if s.isInPriorValue {
			index = match.PriorIndex
		}
		if index < 0 { // a duplicate in a set
			continue
		}
		element := s
		element.Change, element.userConfig = match.Change, s.userConfig.At(configIndex)
		element.checkedConfig, element.checkedPrior = s.checkedConfig.At(index), s.checkedPrior.At(index)
		element.confidence, element.inheritsComputed = min(s.confidence, match.Confidence), s.inheritsComputed && match.InheritsComputed
		element.isUnchecked = s.isUnchecked || isSet
		if element.isUnchecked && match.Confidence < model.SameElement {
			element.isInEditedElement = true
			if unmatchedCount > 0 && match.Config.ContainsUnknown() {
				element.isInUndecidedElement = true
			}
		}
		if isSet && p.isUpdate && match.Confidence == model.SameElement && element.isUnchanged() {
			element.isInUnchangedElement = true
		}
		planned[index] = p.plan(element)
	}
	return model.NewComposite(planned)
}

// isValidByIndex reports whether Terraform accepts prior as the plan for config
// when it checks the nested attributes one by one. Both must have the same
// number of objects, and the objects at each index must set the same arguments.
func isValidByIndex(n *model.Node, config, prior model.Value) bool {
	switch {
	case !config.IsKnownNonNull(), !prior.IsKnownNonNull():
		return config.IsNull() && prior.IsNull()
	case n.Kind == model.Set: // Terraform matches no elements, and does not count blocks
		return n.Block || len(config.Items) == len(prior.Items)
	case len(config.Items) != len(prior.Items):
		return false
	}
	for i, priorItem := range prior.Items {
		var isValid bool
		switch child, configItem := n.ChildAt(i), config.Items[i]; {
		case child.Name == "", getOrigin(child).isBlock:
			isValid = configItem.Key == priorItem.Key && isValidByIndex(child, configItem, priorItem)
		case isLeftToServer(child, configItem), child.WriteOnly:
			isValid = true
		case child.IsOmitted(configItem):
			isValid = isSameValue(child, configItem, priorItem)
		default:
			isValid = !priorItem.IsNull()
		}
		if !isValid {
			return false
		}
	}
	return true
}
