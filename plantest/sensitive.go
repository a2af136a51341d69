package plantest

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// markSensitive restores the marks that the protocol cannot carry, and that a
// CLI therefore misses: those on a whole block, and those inside an attribute.
func markSensitive(published *terraform.Block, r *schema.Resource, all bool) {
	fields := r.SchemaMap()
	for i, a := range published.Attributes {
		published.Attributes[i].Sensitive = all || holdsSensitive(fields[a.Name])
	}
	for _, n := range published.Nested {
		if s := fields[n.Name]; s != nil { // nil for timeouts
			markSensitive(n.Block, sdkv2.GetBlock(s), all || s.Sensitive)
		}
	}
}

func holdsSensitive(s *schema.Schema) bool {
	if s == nil || s.Sensitive {
		return s != nil
	}
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		return holdsSensitive(elem)
	case *schema.Resource:
		return slices.ContainsFunc(slices.Collect(maps.Values(elem.SchemaMap())), holdsSensitive)
	}
	return false
}
