package sdkv2

import (
	"errors"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/ctyvalue"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
)

// resourceReader is a *schema.ResourceData or a *schema.ResourceDiff.
type resourceReader interface {
	Id() string
	GetChange(key string) (any, any)
	GetRawConfig() cty.Value
	GetRawState() cty.Value
}

var errNoConfig = errors.New("customizediff cannot read the configuration; " +
	"set RawConfig on the state that you pass to Resource.Diff, or test with package plantest")

// getRawConfig returns the configuration of d. A caller of Resource.Diff passes no raw
// configuration, so it is then rebuilt from the SDK's own. It is null if there is none.
// fields is the schema of d, or nil if that must be read by reflection.
func getRawConfig[D interface {
	unbound.Hook
	resourceReader
}](d D, fields map[string]*schema.Schema) cty.Value {
	config := d.GetRawConfig()
	switch {
	case !config.IsNull(), !unbound.HasConfig(d):
		return config
	case fields != nil:
		return unbound.Config(d, getResourceType(fields))
	}
	return unbound.Config(d, unbound.ResourceType(d))
}

// newView reads config and the state of d.
func newView(d resourceReader, config cty.Value) *model.View {
	view := &model.View{Creating: d.Id() == ""}
	view.Config = func(n *model.Node) model.Value { return readConfig(config, n) }
	view.State = func(n *model.Node) model.Value {
		// For a null state the SDK would rebuild its schema.
		if view.Creating {
			return model.Value{}
		}
		return readState(d, n)
	}
	return view
}

func readConfig(config cty.Value, n *model.Node) model.Value {
	return applySchemaFuncs(n, readAttribute(config, n))
}

func readState(d resourceReader, n *model.Node) model.Value {
	if state := d.GetRawState(); !state.IsNull() {
		return readAttribute(state, n)
	}
	// The caller is outside the plugin protocol.
	if getOrigin(n).schema == implicitID {
		return model.NewPrimitive(d.Id())
	}
	prior, _ := d.GetChange(n.Name)
	return fromSDK(n, prior)
}

func readAttribute(resource cty.Value, n *model.Node) model.Value {
	return ctyvalue.From(n, resource.GetAttr(n.Name))
}

// applySchemaFuncs fills in the defaults of a configured value and applies each StateFunc. It modifies value.
func applySchemaFuncs(n *model.Node, value model.Value) model.Value {
	if value.IsNull() && n.Default != nil {
		value = n.Default()
		value.Defaulted = !value.IsNull()
	}
	if n.HasStateFunc && value.IsKnownNonNull() {
		// A prior value that is the configured string is no change either. Without Attach the SDK
		// stores that string in a list, and ignore_changes copies the converted one to the configuration.
		configured := value.Primitive
		value.Metadata = &model.Metadata{BeforeStateFunc: &configured, SuppressedPrior: &configured}
		value.Primitive = getOrigin(n).schema.StateFunc(configured)
	}
	// Primitive elements have no defaults.
	if n.IsCollection() && n.Elem.IsPrimitive() && !n.Elem.HasStateFunc {
		return value
	}
	for i, item := range value.Items {
		value.Items[i] = applySchemaFuncs(n.ChildAt(i), item)
	}
	// A block that never reaches state would otherwise replace the resource on every apply.
	if isSetOfBlocks(n) && len(value.Items) > 1 {
		value.Items = slices.DeleteFunc(value.Items, func(block model.Value) bool { return isDroppedFromSet(n.Elem, block) })
	}
	if getOrigin(n).dropsEmptyBlocks {
		value.Items = slices.DeleteFunc(value.Items, hasNoValue)
	}
	return value
}

// isDroppedFromSet reports whether the SDK plans no value for block, and so drops it from a set that has other blocks.
func isDroppedFromSet(n *model.Node, block model.Value) bool {
	for i, field := range n.Fields {
		switch value := block.At(i); {
		case field.Computed, field.HasServerDefault():
			return false
		case field.Kind == model.String, field.IsListOrSet():
			// The SDK plans these as empty if they are omitted.
			return false
		case field.IsPrimitive() && !value.IsNull():
			return false
		case !field.IsEmpty(value):
			return false
		}
	}
	return true
}

func hasNoValue(block model.Value) bool {
	return block.IsKnownNonNull() && !slices.ContainsFunc(block.Items, func(field model.Value) bool {
		return field.Primitive != "" || len(field.Items) > 0 || field.IsUnknown()
	})
}

// nullifyUnknowns is for an apply, in which every unknown value is computed and was omitted.
func nullifyUnknowns(value model.Value) model.Value {
	return nullifySelectedUnknowns(value, model.Value.IsUnknown)
}

// nullifySelectedUnknowns returns a copy of value with null for each unknown value that isNull selects.
func nullifySelectedUnknowns(value model.Value, isNull func(unknown model.Value) bool) model.Value {
	switch {
	case value.IsUnknown() && isNull(value):
		return model.Value{Key: value.Key}
	case !value.ContainsUnknown():
		return value
	}
	value.Items = slices.Clone(value.Items)
	for i, item := range value.Items {
		value.Items[i] = nullifySelectedUnknowns(item, isNull)
	}
	return value
}
