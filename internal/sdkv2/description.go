package sdkv2

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A provider's SchemaDescriptionBuilder often describes ForceNew and Default, which
// Attach changes in its copy of a schema. The published description must not change.

var descriptionBuilderMutex sync.Mutex

// preserveDescription makes the SDK describe bound as it would describe original.
// original is nil for an attribute that had no description. It wraps
// the provider's builder, but only if that builder tells the two apart.
func preserveDescription(original, bound *schema.Schema) {
	descriptionBuilderMutex.Lock()
	defer descriptionBuilderMutex.Unlock()
	build := schema.SchemaDescriptionBuilder
	expected := ""
	if original != nil {
		expected = build(original)
	}
	if build(bound) == expected {
		return
	}
	schema.SchemaDescriptionBuilder = func(s *schema.Schema) string { return describeOriginal(build, s) }
}

func describeOriginal(build func(*schema.Schema) string, s *schema.Schema) string {
	// The SDK calls the builder on the bound schema itself, whose suppressor knows the original.
	if _, suppressor := probeSuppressor(s.DiffSuppressFunc); suppressor != nil {
		return build(getOrigin(suppressor.node).schema)
	}
	if isAddedID(s) {
		return ""
	}
	return build(s)
}
