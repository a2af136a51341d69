package sdkv2

import (
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
)

// Each of these stands for the suppressors of one [Role] that reflection cannot call.
func stubSuppressor(_, _, _ string, _ *schema.ResourceData) bool        { return false }
func stubOmittedSuppressor(_, _, _ string, _ *schema.ResourceData) bool { return false }
func stubIgnoredSuppressor(_, _, _ string, _ *schema.ResourceData) bool { return false }

func resolveSuppressor(codePointer uintptr) schema.SchemaDiffSuppressFunc {
	switch {
	case librarySuppressors[codePointer] != nil:
		return librarySuppressors[codePointer]
	case codePointer == getCodePointer(new(Helper).suppressOmitted):
		return stubOmittedSuppressor
	case codePointer == getCodePointer(new(Helper).suppressIgnored):
		return stubIgnoredSuppressor
	}
	return stubSuppressor
}

// reflectAttribute returns a copy of the schema of the top-level attribute name, or nil.
func reflectAttribute[D unbound.Hook](d D, resourceType cty.Type, name string) *schema.Schema {
	// The only object is the timeouts block, which the SDK adds.
	if !resourceType.HasAttribute(name) || resourceType.AttributeType(name).IsObjectType() {
		return nil
	}
	if name == "id" && !unbound.HasAttribute(d, name) {
		return implicitID
	}
	return unbound.Attribute(d, name, resourceType.AttributeType(name), resolveSuppressor)
}

// reflectResource returns a model of what reflection can read. The schemas in overrides take precedence.
func reflectResource[D unbound.Hook](d D, resourceType cty.Type, overrides map[string]*schema.Schema) *model.Resource {
	getSchema := func(name string) *schema.Schema {
		if s, ok := overrides[name]; ok {
			return s
		}
		return reflectAttribute(d, resourceType, name)
	}
	listNames := func() []string { return slices.Collect(maps.Keys(resourceType.AttributeTypes())) }
	return newResource(getSchema, listNames, newDialect(true), declare.IgnoreError)
}
