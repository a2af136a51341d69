package sdkv2

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// suppressStrings runs the parts of h that need no schema. d is nil in a unit test.
func (h *Helper) suppressStrings(k, oldValue, newValue string, d *schema.ResourceData) bool {
	if h.suppressCustom(k, oldValue, newValue, d) {
		return true
	}
	switch equality := &h.stringEquality; {
	case len(equality.Forms)+len(equality.Matches) == 0, newValue == model.UnknownMarker, isCountKey(k):
		return false
	case d != nil && d.Id() == "" && oldValue == "":
		// What is suppressed on create never reaches Create.
		return false
	case len(equality.Forms) > 0 && equality.EqualStrings(oldValue, newValue):
		return d == nil || isValueEdit(k, oldValue, newValue, d)
	case len(equality.Matches) == 0:
		return false
	case d != nil && !d.GetRawConfig().IsNull():
		// The model decides.
		return false
	}
	return h.matchStrings(k, oldValue, newValue, d)
}

func (h *Helper) matchStrings(k, oldValue, newValue string, d *schema.ResourceData) bool {
	config, remote := newValue, oldValue
	// In a refresh, the prior state has the configured representation and Read has the remote one.
	if isRefresh(k, newValue, d) {
		config, remote = oldValue, newValue
	}
	if config == "" {
		return false
	}
	return config == remote || slices.ContainsFunc(h.stringEquality.Matches, func(m model.Match) bool { return m.Plain(config, remote) })
}

// suppressCustom calls the custom suppressors that have no condition. h may be nil.
func (h *Helper) suppressCustom(k, oldValue, newValue string, d *schema.ResourceData) bool {
	if h == nil {
		return false
	}
	for i := range h.parts {
		part := &h.parts[i]
		if part.isCustom() && len(part.Guards) == 0 && part.custom(k, oldValue, newValue, d) {
			return true
		}
	}
	return false
}

// isRefresh reports whether a call with no raw configuration comes from
// DiffSuppressOnRefresh. There the state of d is the new one, and in a diff it is the old one.
func isRefresh(k, newValue string, d *schema.ResourceData) bool {
	if d == nil || d.Id() == "" {
		return false
	}
	stateValue, _ := d.GetChange(k)
	return stateValue == newValue
}

// isValueEdit reports whether the two equal strings are the whole change. The SDK passes
// the same strings for a value that is added, removed or not yet known.
func isValueEdit(k, oldValue, newValue string, d *schema.ResourceData) bool {
	config := d.GetRawConfig()
	// In a refresh or a unit test, the strings are all that there is.
	if config.IsNull() {
		return true
	}
	var buffer [8]attrpath.Step
	path := appendKeyPath(buffer[:0], config.Type(), k)
	configured, isConfigured := getRawPrimitive(config, path)
	if !isConfigured || d.Id() == "" {
		return false
	}
	// Only the state tells an empty string from an element that is new.
	if oldValue == "" && len(path) > 1 {
		if _, exists := getRawPrimitive(d.GetRawState(), path); !exists {
			return false
		}
	}
	return !configured.IsNull() || isOmissionEqual(configured.Type(), path, oldValue, newValue, d)
}

// isOmissionEqual is isValueEdit for an argument that the configuration omits.
func isOmissionEqual(ty cty.Type, path attrpath.Path, oldValue, newValue string, d *schema.ResourceData) bool {
	switch planned, exists := getRawPrimitive(d.GetRawPlan(), path); {
	case exists && !planned.IsNull() && !d.GetRawState().IsNull():
		// This is an apply, and CustomizeDiff has planned the value.
		return false
	case ty != cty.String:
		// Any other value is the schema's Default.
		return newValue != "0" && newValue != "false"
	case newValue != "":
		// The value is the schema's Default.
		return true
	}
	// The argument is deleted. A form that normalizes more than whitespace to "" has declared that string as the default.
	return !equiv.Equal(equiv.TrimSpace, oldValue, "")
}

// getRawPrimitive returns the known, possibly null, primitive at path. It returns false
// inside a set, and for an element or entry that does not exist.
func getRawPrimitive(resource cty.Value, path attrpath.Path) (cty.Value, bool) {
	value, ok := getRawAt(resource, path)
	switch {
	case !ok, !value.Type().IsPrimitiveType():
		return value, false
	case path[len(path)-1].Kind == attrpath.Key:
		// The SDK reads a null entry as absent.
		return value, !value.IsNull()
	}
	return value, true
}
