package sdkv2

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/multiset"
	"github.com/tfschemakit/tfschemakit/rule"
)

// forceNewRule implements the ForceNew flags of one top-level attribute where the SDK,
// which compares by index or by hash, would replace although nothing really changes.
type forceNewRule struct {
	// valuePaths replace on any change, and collectionPaths as the flag on a set or on a list of blocks does.
	valuePaths, collectionPaths []string
}

// extractForceNewRules clears the flags that the declarations make unreliable, and returns the rules for them.
func extractForceNewRules(program *engine.Program, options bindOptions) (rules []forceNewRule) {
	for _, n := range program.Resource.Attributes() {
		var r forceNewRule
		switch path := (attrpath.Path{n.Step()}); {
		case options.canUpdate && slices.ContainsFunc(program.Reinstalled, func(t model.Target) bool { return t.Node() == n }):
			r.extractValue(n, path)
		case options.canUpdate && n.Kind == model.Map && slices.ContainsFunc(program.Resource.Redirects, func(r model.Redirect) bool { return r.Target.Node() == n }):
			// The SDK would replace for an entry that only moves here from another attribute.
			r.extractValue(n, path)
		case options.canUpdate:
			r.extract(n, path, elementContext{})
		case !options.canAddUpdate, !containsIgnoredWhileUnset(n):
		case n.IsObjectCollection():
			r.extract(n, path, elementContext{})
		default:
			// With no Update every change must replace, except the one that only records a value.
			r.extractValue(n, path)
		}
		if len(r.valuePaths)+len(r.collectionPaths) > 0 {
			rules = append(rules, r)
		}
	}
	return rules
}

// elementContext describes the blocks around a node.
type elementContext struct {
	// isMisaligned means that the SDK may compare a block with another block, or with none.
	isMisaligned bool
	// isRepeated means that there can be several blocks.
	isRepeated bool
}

// mayPlanOtherValue reports whether n can have a change in the SDK's diff although it does not really change.
func (c elementContext) mayPlanOtherValue(n *model.Node) bool {
	// Where a helper cannot identify the block, it plans the configured value.
	isUnidentified := c.isRepeated && preservesPriorValue(n)
	return c.isMisaligned || isUnidentified || len(n.When) > 0
}

func (r *forceNewRule) extract(n *model.Node, path attrpath.Path, outer elementContext) {
	switch {
	case !n.IsConfigurable():
	case n.Kind == model.Set && n.Key == nil:
		r.extractSet(n, path, outer)
	case n.Kind == model.Set && n.Contains(hasCustomSuppressor):
		// The model cannot tell what a custom suppressor does in a set.
	case n.IsObjectCollection():
		r.extractBlocks(n, path, outer)
	case outer.isMisaligned, outer.isRepeated && n.Contains(preservesPriorValue):
		r.extractValue(n, path)
	case n.Contains((*model.Node).IsConditional), containsIgnoredWhileUnset(n):
		// An unknown condition, or a value that is only being recorded, is not suppressed.
		r.extractValue(n, path)
	case len(path) > 1 && hasNonzeroServerDefault(n):
		// The Default that Attach sets shows in a block that is added.
		r.extractValue(n, path)
	}
}

func (r *forceNewRule) extractValue(n *model.Node, path attrpath.Path) {
	if canClearForceNew(n) && clearForceNew(n) {
		r.valuePaths = append(r.valuePaths, path.String())
	}
}

func (r *forceNewRule) extractBlocks(n *model.Node, path attrpath.Path, outer elementContext) {
	isMisaligned := outer.mayPlanOtherValue(n) || n.IgnoredWhileUnset
	// In a set with a key, the SDK's flag would also count an edited block as a new one.
	if isMisaligned || n.Kind == model.Set {
		if canClearForceNew(n) && clearForceNew(n) {
			r.collectionPaths = append(r.collectionPaths, path.String())
		}
	}
	inner := elementContext{
		isMisaligned: isMisaligned || n.Key != nil || n.Unordered || n.AbsentBlockHasDefaults || len(n.ServerManaged) > 0,
		isRepeated:   outer.isRepeated || !n.MaxItemsOne,
	}
	for _, field := range n.Elem.Fields {
		r.extract(field, path.With(n.Elem.Step()).With(field.Step()), inner)
	}
}

// extractSet clears all flags in a set with no key, or none of them.
func (r *forceNewRule) extractSet(set *model.Node, path attrpath.Path, outer elementContext) {
	// To the SDK, a block whose value is being recorded is a new one.
	isMisaligned := outer.mayPlanOtherValue(set) || containsIgnoredWhileUnset(set)
	replacesSpuriously := func(n *model.Node) bool {
		switch {
		case !n.ForceNew:
			return false
		case isMisaligned, n.Contains((*model.Node).IsConditional):
			return true
		}
		return n != set && n.Contains(isEqualDespiteHash)
	}
	if set.Contains(replacesSpuriously) && !set.Contains(hasCustomSuppressor) {
		set.Visit(func(n *model.Node) { clearForceNew(n) })
		r.collectionPaths = append(r.collectionPaths, path.String())
	}
}

// preservesPriorValue reports whether a helper of n applies only in a block that is known to be the same.
func preservesPriorValue(n *model.Node) bool {
	return n.IgnoresChanges() || len(n.Matches)+len(n.ServerManaged)+len(n.When) > 0
}

// isEqualDespiteHash reports whether n can be unchanged in a set element for which the SDK finds a change.
func isEqualDespiteHash(n *model.Node) bool {
	return preservesPriorValue(n) || n.ComparesAtomically() || n.HasServerDefault() || hasDeletableWhitespace(n)
}

func containsIgnoredWhileUnset(n *model.Node) bool {
	return n.WithAllConditions().Contains(func(n *model.Node) bool { return n.IgnoredWhileUnset })
}

// canRecordUnset reports whether n has a value under IgnoreUnrecorded that can be planned with no replacement.
func canRecordUnset(n *model.Node) bool {
	return containsIgnoredWhileUnset(n) && !n.Contains(func(n *model.Node) bool {
		return n.ForceNew && !n.IsObjectCollection() && containsIgnoredWhileUnset(n)
	})
}

// canClearForceNew leaves the flag of a custom suppressor's attribute to the SDK, unless a value could then never be recorded.
func canClearForceNew(n *model.Node) bool {
	return !n.HasCustomSuppressor || containsIgnoredWhileUnset(n)
}

// clearForceNew reports whether n had the flag.
func clearForceNew(n *model.Node) bool {
	if !n.ForceNew {
		return false
	}
	n.ForceNew = false
	// The helper may be shared with other schemas.
	o, helper := getOrigin(n), Helper{}
	if o.helper != nil {
		helper = *o.helper
	}
	helper.hadForceNew, o.helper = true, &helper
	return true
}

func hadForceNew(n *model.Node) bool {
	helper := getOrigin(n).helper
	return helper != nil && helper.hadForceNew
}

var forceNewSource = decision.NewSource("ForceNew")

// AddTo implements [engine.Rule].
func (r forceNewRule) AddTo(c engine.Compiler) {
	c.StaticSource = &forceNewSource
	if r.valuePaths != nil {
		rule.ReplaceIf(rule.Always, r.valuePaths...).AddTo(c)
	}
	for _, path := range r.collectionPaths {
		target, _ := c.Resolve(path, engine.Collection)
		// All flags of the attribute must agree on how its blocks are matched.
		for _, valuePath := range r.valuePaths {
			other, _ := c.Resolve(valuePath, engine.Anything)
			target.RulePaths = append(target.RulePaths, other.Path)
		}
		c.Replaces = append(c.Replaces, target.Path[0].Name)
		c.OnUpdate(func(run *engine.Run) {
			for change := range run.Walk(target, model.FromChanges, nil) {
				if isCollectionChanged(run, change) && collectionForcesNew(change) {
					run.Replace(forceNewSource, change)
					return
				}
			}
		})
	}
}

func isCollectionChanged(run *engine.Run, change *model.Change) bool {
	if change.Differs() == model.Unknown {
		// The SDK replaces for an unknown value, but not for an unknown condition.
		return change.Config.ContainsUnknown() && run.Host.ShowsChange(change)
	}
	return change.Differs() == model.True
}

// collectionForcesNew reports whether the cleared flags require a replacement for a collection that changes.
func collectionForcesNew(change *model.Change) bool {
	switch n := change.Node; {
	case change.Config.IsUnknown():
		return true
	case hadForceNew(n) && !n.IsObjectCollection():
		return true
	case hadForceNew(n) && change.ChangesCount() != model.False:
		// The flag on blocks applies only to their count.
		return true
	case n.Kind != model.Set, n.Key != nil:
		// The fields have rules of their own.
		return false
	}
	priorIndexByConfig, removedIndexes := change.MatchUnchanged()
	for i, j := range priorIndexByConfig {
		if j == multiset.None && setsForceNewField(change.Node.Elem, change.Config.Items[i]) {
			return true
		}
	}
	return slices.ContainsFunc(removedIndexes, func(j int) bool { return setsForceNewField(change.Node.Elem, change.Prior.Items[j]) })
}

func setsForceNewField(n *model.Node, value model.Value) bool {
	switch {
	case value.IsUnknown():
		return n.Contains(hadForceNew)
	case hadForceNew(n) && !n.IsEmpty(value):
		return true
	case n.Kind != model.Object && !n.IsObjectCollection():
		return false
	}
	for i, item := range value.Items {
		if setsForceNewField(n.ChildAt(i), item) {
			return true
		}
	}
	return false
}
