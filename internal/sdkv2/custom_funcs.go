package sdkv2

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// This file tells the model what custom suppressors and hashes have decided. A change
// that they have suppressed is no change, and nothing more is assumed about them.

// markSuppressed returns config as a value that equals prior.
func markSuppressed(config, prior model.Value) model.Value {
	metadata := model.Metadata{SuppressedPrior: &prior.Primitive}
	if config.Metadata != nil {
		metadata.BeforeStateFunc = config.Metadata.BeforeStateFunc
	}
	config.Metadata = &metadata
	return config
}

// applyCustomSuppressors is for a library suppressor, which runs before the diff exists.
// It calls the custom suppressors inside a top-level attribute, as the SDK is about to.
func applyCustomSuppressors(d *schema.ResourceData, n *model.Node, key string, config, prior model.Value, enclosing []*Helper) model.Value {
	if n.HasCustomSuppressor {
		enclosing = append(slices.Clip(enclosing), getOrigin(n).helper)
	}
	isTopLevel := n.Name == key
	switch {
	case isTopLevel && !n.IsObjectCollection():
		// It has no sibling field whose suppressor needs the result.
	case n.IsPrimitive():
		suppresses := func(h *Helper) bool { return h.suppressCustom(key, prior.Primitive, config.Primitive, d) }
		if !config.IsUnknown() && config.Primitive != prior.Primitive && slices.ContainsFunc(enclosing, suppresses) {
			return markSuppressed(config, prior)
		}
	case n.Kind == model.Object, n.Kind == model.List:
		config.Items = slices.Clone(config.Items)
		for i := range min(len(config.Items), len(prior.Items)) {
			itemKey := key + "." + formatStep(n.StepAt(i, config.Items[i]))
			config.Items[i] = applyCustomSuppressors(d, n.ChildAt(i), itemKey, config.Items[i], prior.Items[i], enclosing)
		}
	}
	return config
}

// applySuppressedValues is for rules. It takes the prior value wherever a custom function
// may have removed a key from the diff. isInCustom means that an enclosing node has such a function.
func (h *diffHost) applySuppressedValues(n *model.Node, key string, config, prior model.Value, isInCustom bool) model.Value {
	isCustom := isInCustom || h.hasCustomFunc(n, config)
	isSuppressed := !h.hasChangeAt(key) && !isUnknownReadAsZero(n, config, prior)
	switch {
	case n.WriteOnly:
		return config
	case isUnreadableDefault(config) && isSuppressed:
		return prior
	case isUnreadableDefault(config):
		return readDefaultFromSDK(n, fromSDK(n, h.diff.Get(key)))
	case isCustom && isSuppressed && n.IsPrimitive() && !n.IsElement() && prior.IsKnownNonNull():
		// The configured value still matters if the block is matched with another one.
		return markSuppressed(config, prior)
	case isCustom && isSuppressed:
		return prior
	case config.IsUnknown():
		return config
	case config.IsNull() && n.Computed, config.IsNull() && !isCustom:
		return config
	}
	return h.applySuppressedItems(n, key, config, prior, isCustom)
}

func (h *diffHost) hasCustomFunc(n *model.Node, config model.Value) bool {
	switch {
	case n.HasCustomSuppressor, n.IsCollection() && n.Elem.HasCustomSuppressor:
		return true
	case h.noSchemaFuncs && n.HasStateFunc, h.noSchemaFuncs && n.Kind == model.List && n.Elem.HasStateFunc:
		return true
	}
	return h.mayHaveBeenCleared(n) && config.IsKnownNonNull()
}

// isUnknownReadAsZero reports whether config may contain an unknown value that the SDK
// took for the prior zero. An unknown string has a marker, so only a suppressor can drop it.
func isUnknownReadAsZero(n *model.Node, config, prior model.Value) bool {
	switch {
	case !config.ContainsUnknown(), config.Defaulted:
		return false
	case n.Kind == model.Object, n.Kind == model.List && n.IsObjectCollection() && config.IsKnownNonNull():
		return true
	}
	return n.StoresZeroValue && n.Kind != model.String && n.IsZero(prior)
}

func (h *diffHost) applySuppressedItems(n *model.Node, key string, config, prior model.Value, isCustom bool) model.Value {
	itemCount := len(config.Items)
	switch {
	case n.Kind == model.Set:
		return h.applyCustomHash(n, key, dropUnreadableDefaults(h.fillDefaultsInSet(n, key, config)))
	case n.Kind == model.Map && isCustom:
		return h.applySuppressedEntries(n, key, config, prior)
	case n.Kind == model.Object && config.IsKnownNonNull():
	case n.Kind != model.List, n.Computed && n.IsOmitted(config):
		return config
	case !n.IsObjectCollection() && !isCustom, !n.IsObjectCollection() && config.ContainsUnknown():
		return config
	case isCustom && !h.isChangedByKey[key+".#"]:
		// A change of the count is suppressed too.
		itemCount = len(prior.Items)
	}
	items := make([]model.Value, itemCount)
	for i := range items {
		items[i] = h.applySuppressedValues(n.ChildAt(i), key+"."+formatStep(n.StepAt(i, model.Value{})), config.At(i), prior.At(i), isCustom)
	}
	return model.NewComposite(items)
}

func (h *diffHost) applySuppressedEntries(n *model.Node, key string, config, prior model.Value) model.Value {
	switch {
	case len(config.Items) == 0 && h.isChangedByKey[key+".%"] && !n.Computed:
		// A count of zero empties the map, including its suppressed keys.
		return config
	case config.ContainsUnknown():
		// The SDK then has no key for each entry.
		return config
	}
	isChanged := func(entry model.Value) bool { return h.isChangedByKey[key+"."+entry.Key] }
	entries := slices.DeleteFunc(slices.Clone(prior.Items), isChanged)
	for _, entry := range config.Items {
		if isChanged(entry) {
			entries = append(entries, entry)
		}
	}
	return model.NewMap(entries)
}

func (h *diffHost) applyCustomHash(n *model.Node, key string, config model.Value) model.Value {
	if !hasCustomHash(n) {
		return config
	}
	before, after, ok := h.tryGetChange(key)
	if !ok {
		return config
	}
	return replaceByHash(h.view, n, before.(*schema.Set), after.(*schema.Set), config)
}

// replaceByHash replaces each element of config with the prior element that has the same hash code.
func replaceByHash(view *model.View, n *model.Node, before, after *schema.Set, config model.Value) model.Value {
	priorByCode := make(map[int]any, before.Len())
	for _, element := range before.List() {
		priorByCode[before.F(element)] = element
	}
	var configured, prior []model.Value
	for _, element := range after.List() {
		if priorElement, ok := priorByCode[before.F(element)]; ok {
			configured = append(configured, applySchemaFuncs(n.Elem, fromSDK(n.Elem, element)))
			prior = append(prior, fromSDK(n.Elem, priorElement))
		}
	}
	indexes, _ := view.NewChange(n, model.NewComposite(configured), config).MatchUnchanged()
	config.Items = slices.Clone(config.Items)
	for i, j := range indexes {
		if j >= 0 {
			config.Items[i] = prior[j]
		}
	}
	return config
}
