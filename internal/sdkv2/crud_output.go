package sdkv2

import (
	"errors"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// correctOutput corrects what the provider's function has stored. Under d.Partial the SDK stores none of it.
func (c *crudCall) correctOutput(succeeded bool) error {
	// The SDK stores these values after a failure too.
	errs := []error{c.splitResponse(succeeded)}
	for _, n := range c.withStateFunc {
		errs = append(errs, c.rewrite(n, c.applyStateFuncs))
	}
	if !succeeded {
		return errors.Join(errs...)
	}
	if c.operation == read {
		errs = append(errs, c.recordNumericDefaults())
	} else if !c.d.GetRawConfig().IsNull() {
		for _, n := range c.withServerDefault {
			errs = append(errs, c.rewrite(n, c.recordStringDefaults))
		}
	}
	if len(c.preserved) > 0 {
		view := &model.View{Config: c.readPrior, State: c.readCurrent}
		for _, n := range c.preserved {
			errs = append(errs, c.preservePriorValue(view, n))
		}
	}
	return errors.Join(errs...)
}

// rewrite stores the result of convert for n, if that differs from the current value.
func (c *crudCall) rewrite(n *model.Node, convert func(n *model.Node, current model.Value) model.Value) error {
	if !c.isCurrent(n) {
		return nil
	}
	current := c.readCurrent(n)
	if converted := convert(n, current); !model.Identical(converted, current) {
		return setValue(c.d, n, converted)
	}
	return nil
}

func preservesRepresentation(n *model.Node) bool {
	return len(n.Forms)+len(n.Joined) > 0 || n.Unordered || n.IgnoredWhileUnset
}

func (c *crudCall) preservePriorValue(view *model.View, n *model.Node) error {
	if !c.isCurrent(n) {
		return nil
	}
	prior := c.readPrior(n)
	if n.IsEmpty(prior) {
		return nil
	}
	change := view.NewChange(n, c.readCurrent(n), prior)
	preserved := change.PreservePriorValue()
	if model.Identical(preserved, change.Prior) || c.isConfiguredString(change) {
		return nil
	}
	if decision.IsEnabled(c.ctx) {
		change.Explain(decision.Preserved, func(record decision.Record) { decision.Report(c.ctx, record) })
	}
	return setValue(c.d, n, preserved)
}

// isConfiguredString reports whether a top-level string still has its configured value, to which the SDK applies the StateFunc.
func (c *crudCall) isConfiguredString(change *model.Change) bool {
	if !change.Node.HasStateFunc {
		return false
	}
	_, configured := c.d.GetChange(change.Node.Name)
	return model.Identical(fromSDK(change.Node, configured), change.Prior)
}

// recordNumericDefaults stores the server default where Read has left a number or bool
// null. The SDK plans no change from null to 0 or false.
func (c *crudCall) recordNumericDefaults() error {
	var errs []error
	for _, n := range c.resource.Attributes() {
		if !hasNonzeroServerDefault(n) || n.IgnoredWhileUnset || len(n.When) > 0 || !c.isCurrent(n) {
			continue
		}
		if _, exists := c.d.GetOkExists(n.Name); !exists { //nolint:staticcheck // nothing else tells null from zero here
			errs = append(errs, setValue(c.d, n, n.ServerDefault))
		}
	}
	return errors.Join(errs...)
}

func hasStringServerDefault(n *model.Node) bool {
	return n.Kind == model.String && n.HasServerDefault() && !n.IsElement()
}

// recordStringDefaults stores the server default where the SDK would store "" or null for an
// omitted string. A later plan could not tell that from an explicit "".
func (c *crudCall) recordStringDefaults(n *model.Node, current model.Value) model.Value {
	view := newView(c.d, c.d.GetRawConfig())
	view.Creating, view.State = false, c.readCurrent
	return fillStringDefaults(view.NewChange(n, current, view.Config(n)))
}

// fillStringDefaults returns change.Prior with the server default for each string that change.Config omits.
func fillStringDefaults(change *model.Change) model.Value {
	change = change.ResolveConditions()
	n, value := change.Node, change.Prior
	switch {
	case hasStringServerDefault(n) && change.Config.IsNull() && n.IsEmpty(value):
		return n.ServerDefault
	case !value.IsKnownNonNull(), !change.Config.IsKnownNonNull():
		return value
	}
	value.Items = slices.Clone(value.Items)
	for i, field := range n.Fields {
		value.Items[i] = fillStringDefaults(change.Child(field.Step()))
	}
	if n.IsObjectCollection() {
		for _, match := range change.MatchElements(nil) {
			if match.Confidence == model.SameElement {
				value.Items[match.PriorIndex] = fillStringDefaults(match.Change)
			}
		}
	}
	return value
}
