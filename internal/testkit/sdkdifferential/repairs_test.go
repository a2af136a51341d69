package sdkdifferential

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// repair names one of the repairs that docs/adoption.md lists.
type repair string

const (
	unchangedSet    repair = "unchanged set"
	unknownSet      repair = "unknown set"
	extraBlock      repair = "extra block"
	nestedStateFunc repair = "nested StateFunc"
)

// difference is a step that differs, as one top-level attribute has it.
type difference struct {
	field
	config          configValue
	plain, attached observation
}

// findRepair returns "" if no repair explains the difference.
func (d difference) findRepair() repair {
	switch {
	case d.plain.Action == "" && d.attached.Err == nil:
		// The SDK fails when it plans some sets that have an empty block.
		if d.isUnchangedSet() {
			return unchangedSet
		}
		return ""
	case formatAttribute(d.plain.Prior, d.name) != formatAttribute(d.attached.Prior, d.name):
		// Only the refresh has run.
		if d.isNestedStateFunc() {
			return nestedStateFunc
		}
		return ""
	case d.isUnknownSet():
		return unknownSet
	case d.isExtraBlock():
		return extraBlock
	case d.isNestedStateFunc() && d.hasEqualPlans():
		return nestedStateFunc
	case d.isUnchangedSet():
		return unchangedSet
	case d.isNestedStateFunc() && d.isConvertedTwice():
		return nestedStateFunc
	}
	return ""
}

func (d difference) hasEqualPlans() bool {
	return formatAttribute(d.plain.Planned, d.name) == formatAttribute(d.attached.Planned, d.name)
}

func (d difference) hasPerpetualDiff() bool {
	summary := d.plain.getErrorSummary()
	// A custom CustomizeDiff may show the set's spurious change in another attribute.
	isAttributable := strings.Contains(summary, d.name) || d.attached.Err == nil
	return strings.HasPrefix(summary, "perpetual diff") && isAttributable
}

// isUnknownSet is true if the plain SDK has lost the unknown value of an Optional and Computed set.
func (d difference) isUnknownSet() bool {
	if !d.isSet() || d.mode != optionalComputed || d.hasEqualPlans() {
		return false
	}
	isLost := formatAttribute(d.plain.Planned, d.name) == formatAttribute(d.plain.Prior, d.name)
	return isLost && readAttribute(d.attached.Planned, d.name) == unknownValue
}

// isExtraBlock is true if d.Get has more blocks than the plan, and only without Attach.
func (d difference) isExtraBlock() bool {
	if d.kind != kindBlockSet || !d.hasEqualPlans() || d.attached.names == nil {
		return false
	}
	plainCount, attachedCount := countBlocks(d.field, d.plain.inputs[d.name]), countBlocks(d.field, d.attached.inputs[d.name])
	isReduced := attachedCount < plainCount || len(listElements(d.attached.inputs[d.name])) < len(listElements(d.plain.inputs[d.name]))
	return isReduced && d.isInputNoWorse()
}

// isNestedStateFunc is true if a list or set has a StateFunc, of which the plain SDK confuses the input and the output.
func (d difference) isNestedStateFunc() bool {
	return !d.isPrimitive() && d.contains(func(f field) bool { return f.stateFunc != "" }) && d.isInputNoWorse()
}

// isConvertedTwice is true if only the plain SDK applies a StateFunc to the prior value of an omitted Computed field.
func (d difference) isConvertedTwice() bool {
	hasComputedStateFunc := d.contains(func(f field) bool { return f.stateFunc != "" && f.isComputed() })
	return hasComputedStateFunc && implementsConfig(d.field, d.config, readAttribute(d.attached.Planned, d.name))
}

func (d difference) isInputNoWorse() bool {
	if d.attached.names == nil || implementsConfig(d.field, d.config, d.attached.inputs[d.name]) {
		return true
	}
	return d.plain.names == nil || !implementsConfig(d.field, d.config, d.plain.inputs[d.name])
}

// isUnchangedSet is true if only the plain SDK plans a change for a set that already implements its configuration.
func (d difference) isUnchangedSet() bool {
	switch {
	case !d.contains(field.isRepairableSet):
		return false
	case d.plain.names == nil && d.plain.Err != nil && d.plain.describeOutcome() == d.attached.describeOutcome():
		// Both applies fail before any call, so neither plan takes effect.
		return true
	case d.hasEqualPlans() && d.isUnchangedInApply():
		return true
	case d.hasEqualPlans():
		// The plans after the apply differ.
		return d.hasPerpetualDiff() && formatValue(d.plain.inputs[d.name]) == formatValue(d.attached.inputs[d.name])
	}
	return implementsConfig(d.field, d.config, readAttribute(d.attached.Planned, d.name))
}

func (f field) isRepairableSet() bool {
	hasStateFunc := f.contains(func(f field) bool { return f.stateFunc != "" })
	if hasStateFunc {
		return f.isSet()
	}
	return f.isSet() && f.hash == ""
}

// isUnchangedInApply is true if, only with Attach, the final plan has the prior set once its unknown values are known.
func (d difference) isUnchangedInApply() bool {
	prior := formatAttribute(d.attached.Prior, d.name)
	switch {
	case !strings.Contains(formatAttribute(d.attached.Planned, d.name), unknownValue):
		return false
	case formatAttribute(d.attached.State, d.name) != prior:
		return false
	case formatAttribute(d.plain.State, d.name) == prior && d.plain.Err == nil:
		return false
	}
	return implementsConfig(d.field, d.config, readAttribute(d.attached.Prior, d.name))
}

// isOutcomeAllowed reports whether repairs can explain the actions, the calls and the errors.
func isOutcomeAllowed(repairs []repair, plain, attached observation) bool {
	switch {
	case plain.describeOutcome() == attached.describeOutcome():
		return true
	case repairs == nil:
		return false
	case plain.Err == nil && attached.Err != nil:
		return false
	case plain.Action == attached.Action:
		return true
	case attached.Action == plantest.ActionReplace:
		return false
	case plain.Action == plantest.ActionNoChange:
		return slices.Contains(repairs, unknownSet)
	}
	return slices.Contains(repairs, unchangedSet)
}
