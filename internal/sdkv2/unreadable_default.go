package sdkv2

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Reflection cannot call a DefaultFunc, so without Attach its value is unknown in the
// model. The functions in this file take that value from the SDK's own diff.

func isUnreadableDefault(value model.Value) bool { return value.Defaulted && value.IsUnknown() }

// readDefaultFromSDK converts the value that the SDK has planned for an omitted attribute.
func readDefaultFromSDK(n *model.Node, planned model.Value) model.Value {
	if n.IsZero(planned) {
		return model.Value{}
	}
	planned.Defaulted = true
	return planned
}

// dropUnreadableDefaults makes each unreadable default null, where there is no key to read it by.
func dropUnreadableDefaults(value model.Value) model.Value {
	return nullifySelectedUnknowns(value, isUnreadableDefault)
}

// fillDefaultsInSet takes the unreadable defaults in config from the SDK's copy of the set n.
func (h *diffHost) fillDefaultsInSet(n *model.Node, key string, config model.Value) model.Value {
	if !config.ContainsUnknown() {
		return config
	}
	_, after, ok := h.tryGetChange(key)
	if !ok {
		return config
	}
	// To match the elements, a field with an unreadable default must equal any value.
	lenient := n.Clone()
	lenient.Visit(func(n *model.Node) { n.Computed = n.Computed || hasUnreadableDefault(n) })
	lenient.Finish()
	planned := fromSDK(n, after)
	indexes, _ := h.view.NewChange(lenient, planned, dropUnreadableDefaults(config)).MatchUnchanged()
	config.Items = slices.Clone(config.Items)
	for i, j := range indexes {
		config.Items[i] = fillDefaults(n.Elem, config.Items[i], planned.At(j))
	}
	return config
}

func fillDefaults(n *model.Node, config, planned model.Value) model.Value {
	switch {
	case isUnreadableDefault(config):
		return readDefaultFromSDK(n, planned)
	case n.Kind != model.Object && n.Kind != model.List:
		return config
	}
	config.Items = slices.Clone(config.Items)
	for i, item := range config.Items {
		config.Items[i] = fillDefaults(n.ChildAt(i), item, planned.At(i))
	}
	return config
}
