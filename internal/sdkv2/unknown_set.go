package sdkv2

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// losesUnknownValue reports whether the SDK plans no change when the set s becomes
// unknown, and whether that can be repaired. Under ForceNew the repair would replace
// the resource although the value may turn out unchanged. A custom function on the set
// may be what the provider relies on instead.
func losesUnknownValue(s *schema.Schema) bool {
	hasCustomSuppressor := s.DiffSuppressFunc != nil && !isLibrarySuppressor(s.DiffSuppressFunc)
	return s.Optional && s.Computed && !containsForceNew(s) && !hasCustomSuppressor
}

func containsForceNew(s *schema.Schema) bool {
	if block := GetBlock(s); block != nil {
		for _, field := range block.SchemaMap() {
			if containsForceNew(field) {
				return true
			}
		}
	}
	return s.ForceNew
}

// restoreUnknownSets plans the unknown value of an Optional and Computed set. Without it
// the apply fails, or leaves the set unchanged.
func (b *binding) restoreUnknownSets(d *schema.ResourceDiff) error {
	config := d.GetRawConfig()
	if config.IsNull() || d.Id() == "" {
		return nil
	}
	for _, name := range b.computedSets {
		s := b.fields[name]
		if s == nil { // deleted since Attach
			continue
		}
		// The resource's own CustomizeDiff has planned a value.
		if slices.Contains(d.UpdatedKeys(), name) {
			continue
		}
		value := config.GetAttr(name)
		// The SDK plans an unknown field of a block, but not an unknown element of a set of primitives.
		isPlanned := value.IsWhollyKnown()
		if GetBlock(s) != nil {
			isPlanned = value.IsKnown()
		}
		if isPlanned {
			continue
		}
		// A helper ignores the attribute.
		if n := b.resource.Attribute(name); n != nil && newView(d, config).Attribute(n, model.FromConfig).Differs() == model.False {
			continue
		}
		if err := d.SetNewComputed(name); err != nil {
			return err
		}
	}
	return nil
}
