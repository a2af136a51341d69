package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// valueTriple is the value at one path in the prior state, the config and the plan.
type valueTriple struct {
	path                   attrpath.Path
	prior, config, planned cty.Value
}

func (v valueTriple) getField(name string) valueTriple {
	return valueTriple{v.path.With(AttributeStep(name)), GetField(v.prior, name), GetField(v.config, name), GetField(v.planned, name)}
}

// assertPlanValid adds an error for each configured value of an object whose
// planned value is neither the config value nor the prior value.
func (e *contractErrors) assertPlanValid(schema *Block, v valueTriple) {
	if v.config.IsNull() != v.planned.IsNull() {
		e.add(v.path, "is in only one of the config and the plan")
		return
	}
	if v.planned.IsNull() {
		return
	}
	for _, a := range schema.Attributes {
		e.assertPlannedAttributeValid(a, v.getField(a.Name))
	}
	for _, n := range schema.Nested {
		e.assertPlannedBlocksValid(n, v.getField(n.Name))
	}
}

func (e *contractErrors) assertPlannedAttributeValid(a Attribute, v valueTriple) {
	switch {
	case a.WriteOnly, v.planned.RawEquals(v.config), a.Computed && v.config.IsNull():
	case a.Computed && !a.Optional: // its config value can come only from ignore_changes
	case v.config.IsNull():
		e.add(v.path, "has a planned value for a non-computed attribute")
	case !v.prior.IsNull() && v.planned.RawEquals(v.prior):
	case a.Object == nil || v.planned.IsNull():
		e.add(v.path, "has a planned value that does not match config value nor prior value")
	case !v.planned.IsKnown():
		e.add(v.path, "is planned unknown for configured value")
	case a.Object.IsSingle():
		e.assertPlanValid(a.Object.Block, v)
	case a.Object.Nesting == NestingSet:
		// Unknown elements may resolve to equal values, so the length can be a range.
		if inRange := v.planned.Length().Range().Includes(v.config.Length()); inRange.IsKnown() && inRange.False() {
			e.add(v.path, "has a count in plan that disagrees with count in config")
		}
	case !v.config.IsKnown():
		e.add(v.path, "has a count in plan that disagrees with count in config, which is unknown")
	default:
		e.assertPlannedElementsValid(*a.Object, "count", v)
	}
}

func (e *contractErrors) assertPlannedBlocksValid(n NestedBlock, v valueTriple) {
	switch {
	case v.planned.RawEquals(v.config):
	case !v.planned.IsKnown() || !v.config.IsKnown():
		e.add(v.path, "is unknown in only one of the config and the plan")
	case n.IsSingle():
		e.assertPlanValid(n.Block, v)
	case v.planned.IsNull():
		e.add(v.path, "is null, where no blocks must be an empty collection")
	default:
		for _, element := range ListElements(v.planned) {
			if !element.Value.IsKnown() {
				e.add(v.path.With(element.Step), "is a block, which must not be unknown itself")
				return
			}
		}
		// Terraform neither matches nor counts the blocks of a set.
		if n.Nesting != NestingSet {
			e.assertPlannedElementsValid(n, "block count", v)
		}
	}
}

func (e *contractErrors) assertPlannedElementsValid(n NestedBlock, countNoun string, v valueTriple) {
	planned := ListElements(v.planned)
	if configCount := len(ListElements(v.config)); configCount != len(planned) {
		e.add(v.path, "has a %s in plan (%d) that disagrees with count in config (%d)", countNoun, len(planned), configCount)
		return
	}
	for _, element := range planned {
		prior, _ := GetPath(v.prior, element.Step)
		config, _ := GetPath(v.config, element.Step)
		e.assertPlanValid(n.Block, valueTriple{v.path.With(element.Step), prior, config, element.Value})
	}
}
