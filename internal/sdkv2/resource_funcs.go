package sdkv2

import (
	"context"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type (
	legacyFunc  = func(*schema.ResourceData, any) error
	contextFunc = func(context.Context, *schema.ResourceData, any) diag.Diagnostics
)

func hasFunc[L ~legacyFunc, C ~contextFunc](legacy L, withContext, withoutTimeout C) bool {
	return legacy != nil || withContext != nil || withoutTimeout != nil
}

//nolint:staticcheck // providers still use the deprecated fields
func hasCreate(r *schema.Resource) bool {
	return hasFunc(r.Create, r.CreateContext, r.CreateWithoutTimeout)
}

//nolint:staticcheck // providers still use the deprecated fields
func hasUpdate(r *schema.Resource) bool {
	return hasFunc(r.Update, r.UpdateContext, r.UpdateWithoutTimeout)
}

// hasOnlyRead reports whether r looks like a data source.
//
//nolint:staticcheck // providers still use the deprecated fields
func hasOnlyRead(r *schema.Resource) bool {
	hasWrite := hasCreate(r) || hasUpdate(r) || hasFunc(r.Delete, r.DeleteContext, r.DeleteWithoutTimeout)
	return !hasWrite && hasFunc(r.Read, r.ReadContext, r.ReadWithoutTimeout)
}

// providerFuncs contains the code pointers of a resource's functions before Attach wraps them.
type providerFuncs [9]uintptr

//nolint:staticcheck // providers still use the deprecated fields
func listProviderFuncs(r *schema.Resource) (pointers providerFuncs) {
	for i, f := range []any{r.Create, r.CreateContext, r.CreateWithoutTimeout, r.Delete, r.DeleteContext, r.DeleteWithoutTimeout, r.Read, r.ReadContext, r.ReadWithoutTimeout} {
		pointers[i] = getCodePointer(f)
	}
	return pointers
}

// describeResource identifies a resource in a panic, since it does not know its own type name.
func describeResource(funcs providerFuncs, fields map[string]*schema.Schema) string {
	const maxNameCount = 12
	names := slices.Sorted(maps.Keys(fields))
	if len(names) > maxNameCount {
		names = append(names[:maxNameCount], "...")
	}
	description := "in the resource with the attributes " + strings.Join(names, ", ")
	// The first function that is neither a wrapper nor the SDK's own has the provider's name for the resource.
	for _, pointer := range funcs {
		function := runtime.FuncForPC(pointer)
		if function == nil || strings.Contains(function.Name(), "/internal/sdkv2.") || strings.Contains(function.Name(), "/helper/schema.") {
			continue
		}
		file, line := function.FileLine(function.Entry())
		return fmt.Sprintf("%s and the function %s (%s:%d)", description, path.Base(function.Name()), path.Base(file), line)
	}
	return description
}
