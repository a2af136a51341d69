package sdkv2

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// SchemaError describes a helper that does not work where it is assigned.
type SchemaError struct {
	Path, Problem string
}

// Misplaced lists the helpers that do not work on a resource without Attach.
// Attach itself panics for them, or makes them work.
func Misplaced(r *schema.Resource) (errs []SchemaError) {
	if isAttached(r) {
		return nil
	}
	reportError := func(path attrpath.Path, message string) {
		if err := (SchemaError{path.String(), message}); !slices.Contains(errs, err) {
			errs = append(errs, err)
		}
	}
	fields := r.SchemaMap()
	resource := newResourceOf(fields, reportError)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if needsBinding(fields[name], false, false) {
			n := resource.Attribute(name)
			findHelpersNeedingAttach(n, attrpath.Path{n.Step()}, nil, reportError)
		}
	}
	resource.Finish()
	return errs
}

// findHelpersNeedingAttach searches n. outerSet is the outermost set around it, or nil.
func findHelpersNeedingAttach(n *model.Node, path attrpath.Path, outerSet *model.Node, reportError func(attrpath.Path, string)) {
	if outerSet == nil && n.Kind == model.Set {
		outerSet = n
	}
	o := getOrigin(n)
	switch _, bound := probeSuppressor(o.schema.DiffSuppressFunc); {
	case hadForceNew(n):
		reportError(path, "this schema is from a resource whose Attach has made a rule of its ForceNew; give this resource to customizediff.Attach too")
	case o.helper == nil, !o.helper.hasLibraryPart(), bound != nil:
	case n.IgnoredWhileUnset:
		reportError(path, "diffsuppress.IgnoreUnrecorded needs customizediff.Attach to record a value that replaces the resource, or it ignores every edit after an import")
	case outerSet == nil:
	case getOrigin(outerSet).hasher != nil && outerSet.IsObjectCollection() && n != outerSet && n.Contains(affectsHash):
		// HashBlock reads the forms of its block's fields.
	default:
		reportError(path, o.helper.parts[0].Source.Name()+" does nothing in or on a set without customizediff.Attach")
	}
	for _, child := range n.Children() {
		findHelpersNeedingAttach(child, path.With(child.Step()), outerSet, reportError)
	}
}
