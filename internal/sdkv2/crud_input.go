package sdkv2

import (
	"errors"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
)

// correctInput sets the attributes for which d.Get would not return what the configuration asks for.
func (c *crudCall) correctInput() error {
	// Without raw values, the SDK's own are all that there is.
	if c.operation == read || c.d.GetRawPlan().IsNull() || c.d.GetRawConfig().IsNull() {
		return c.joinRenamed()
	}
	var errs []error
	for _, name := range c.setsWithMaps {
		errs = append(errs, c.dropExtraBlocks(name))
	}
	for _, n := range c.withStateFunc {
		if n.Kind == model.Set && c.isCurrent(n) {
			errs = append(errs, c.correctSet(n))
		}
	}
	for _, n := range c.resource.Attributes() {
		if n.Kind == model.List && c.isCurrent(n) {
			errs = append(errs, c.correctList(n))
		}
	}
	return errors.Join(append(errs, c.joinRenamed())...)
}

func containsMapField(s *schema.Schema) bool {
	if block := GetBlock(s); block != nil {
		for _, field := range block.SchemaMap() {
			if field.Type == schema.TypeMap || containsMapField(field) {
				return true
			}
		}
	}
	return false
}

// dropExtraBlocks repairs a set that has more elements than the plan. The SDK adds one when a block that contains a map is removed.
func (c *crudCall) dropExtraBlocks(name string) error {
	if c.fields[name] == nil { // deleted since Attach
		return nil
	}
	planned, ok := getRawAt(c.d.GetRawPlan(), attrpath.Path{{Name: name}})
	if !ok {
		return nil
	}
	// The plan can lack a configured block that is empty, which is then the block that the SDK has added.
	set := c.d.Get(name).(*schema.Set)
	if set.Len() <= max(countRawElements(planned), countRawElements(c.d.GetRawConfig().GetAttr(name))) {
		return nil
	}
	// The SDK's own error may contain a value.
	if c.d.Set(name, schema.NewSet(set.F, ReadMembers(c.d, name).After)) != nil {
		return errors.New(name + ": the planned blocks cannot be set")
	}
	return nil
}

func countRawElements(collection cty.Value) int {
	if !isKnownNonNull(collection) {
		return 0
	}
	return collection.LengthInt()
}

// correctSet gives each StateFunc attribute its configured string. The SDK has the
// output in an unchanged element, and adds an element for the input of a changed one.
func (c *crudCall) correctSet(n *model.Node) error {
	input := fromSDK(n, schema.NewSet(newBoundSet(n).F, ReadMembers(c.d, n.Name).After))
	if model.Identical(input, c.readCurrent(n)) {
		return nil
	}
	return setValue(c.d, n, input)
}

// correctList gives each block its own computed values, and each StateFunc attribute its configured string.
func (c *crudCall) correctList(n *model.Node) error {
	hasComputed, hasStateFunc := slices.Contains(c.withMovableComputed, n), slices.Contains(c.withStateFunc, n)
	if !hasComputed && !hasStateFunc {
		return nil
	}
	view, config := c.newPlanView(), c.d.GetRawConfig()
	planned := view.Config(n)
	input := planned
	if prior := view.State(n); hasComputed && c.operation == update && !model.Identical(planned, prior) {
		configured := applySchemaFuncs(n, new(planReader).readPlanned(n, config.GetAttr(n.Name), c.d.GetRawPlan().GetAttr(n.Name)))
		input = alignComputed(view.NewChange(n, prior, configured), input, position{isSameElement: true})
	}
	isRealigned := !model.Identical(input, planned)
	if hasStateFunc {
		input = restorer{view: view}.restore(n, input, readConfig(config, n))
	}
	if !isRealigned && !hasStateFunc {
		return nil
	}
	if c.inputs == nil {
		c.inputs = make(map[string]model.Value)
	}
	c.inputs[n.Name] = input
	// Setting the list needlessly would also change fields that need no correction, as from null to empty.
	if !isRealigned && slices.Equal(listStateFuncValues(n, fromSDK(n, toSDK(n, input, newBoundSet))), listStateFuncValues(n, c.readCurrent(n))) {
		return nil
	}
	return setValue(c.d, n, input)
}

func hasMovableComputed(n *model.Node) bool {
	if n.Kind != model.List || !n.IsObjectCollection() || !isMatchedByContent(n) {
		return false
	}
	return n.Elem.Contains(func(n *model.Node) bool { return n.Computed || n.PreservesOmitted })
}

func isMatchedByContent(list *model.Node) bool { return list.Key != nil || list.Unordered }

// position describes the blocks that enclose a value.
type position struct {
	// isMoved means that one of them is not matched by index.
	isMoved bool
	// isSameElement means that each is known to be its prior block.
	isSameElement bool
}

// enter returns the position inside a block that is matched by content.
func (p position) enter(match model.ElementMatch) position {
	return position{isMoved: true, isSameElement: p.isSameElement && match.Confidence == model.SameElement}
}

// alignComputed returns planned with the computed and preserved values of the prior
// blocks that match. Terraform copies them by index.
func alignComputed(change *model.Change, planned model.Value, at position) model.Value {
	change = change.ResolveConditions()
	n := change.Node
	switch {
	case at.isMoved && n.Computed && n.IsOmitted(change.Config):
		return change.Prior
	case at.isMoved && at.isSameElement && n.PreservesOmitted && n.IsOmitted(change.Config):
		// The plan shows a removal, because a suppressor can preserve a value only at its prior index.
		return change.Prior
	case at.isMoved && isSetOfBlocks(n):
		return alignSet(change, planned, at)
	case n.Kind != model.Object && n.Kind != model.List, len(planned.Items) != len(change.Config.Items):
		return planned
	case n.Kind == model.List && !n.IsObjectCollection():
		return planned
	}
	planned.Items = slices.Clone(planned.Items)
	if n.Kind == model.List && isMatchedByContent(n) {
		// A suppressed reorder leaves the plan in the prior order, where each block has its own values.
		if !at.isMoved && model.Identical(planned, change.Prior) {
			return planned
		}
		for i, match := range change.MatchElements(nil) {
			planned.Items[i] = alignComputed(match.Change, planned.Items[i], at.enter(match))
		}
		return planned
	}
	for i, item := range planned.Items {
		planned.Items[i] = alignComputed(change.Child(n.StepAt(i, item)), item, at)
	}
	return planned
}

// alignSet is alignComputed for a set, whose planned blocks are not in the configured order.
func alignSet(change *model.Change, planned model.Value, at position) model.Value {
	plannedIndexes, _ := change.WithValues(change.Node, planned, change.Config).MatchUnchanged()
	planned.Items = slices.Clone(planned.Items)
	for i, match := range change.MatchElements(nil) {
		block, j := match.Change, plannedIndexes[i]
		if j == multiset.None { // as under ignore_changes
			continue
		}
		if match.Confidence != model.SameElement {
			// As in any set, a new or edited block has no computed value.
			block = block.WithValues(block.Node, model.Value{}, block.Config)
		}
		planned.Items[j] = alignComputed(block, planned.Items[j], at.enter(match))
	}
	return planned
}
