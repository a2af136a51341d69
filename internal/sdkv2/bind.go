package sdkv2

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// binder builds the schema that the SDK runs: a copy of the author's, in which each
// suppressor and hash queries the model. The author's own schema is never modified.
type binder struct {
	scope *scope
	// attribute is the top-level attribute that is being bound.
	attribute *model.Node
	// isDeclared means that attribute has a helper or a key, or that a rule replaces for it.
	isDeclared bool
	isInSet    bool
	// forcesNew is the flag of the nearest attribute, which its elements share.
	forcesNew bool
}

func (b binder) bind(n *model.Node, path attrpath.Path) *schema.Schema {
	o := getOrigin(n)
	bound := *o.schema
	if !n.IsElement() {
		b.forcesNew, bound.ForceNew = n.ForceNew, n.ForceNew
	}
	if n.IsListOrSet() {
		bound.Elem = b.bindElement(n, path.With(attrpath.Step{Kind: attrpath.Every}))
	}
	if b.needsDefault(n) {
		bound.Default = toSDK(n, n.ServerDefault, nil)
	}
	if b.isDeclared && needsLibraryHash(n) {
		hasher := Hasher{elem: n.Elem, hasSuppressor: !b.isInSet}
		if o.hasher != nil {
			hasher.source, hasher.declaration = o.hasher.source, o.hasher.declaration
		}
		bound.Set = hasher.hash
	}
	if suppressor := b.newSuppressor(n, path); suppressor != nil {
		bound.DiffSuppressFunc = suppressor.suppress
	}
	if bound.ForceNew != o.schema.ForceNew || bound.Default != o.schema.Default {
		preserveDescription(o.schema, &bound)
	}
	o.boundSchema = &bound
	return &bound
}

// needsDefault reports whether the server default of n must become the schema's Default.
func (b binder) needsDefault(n *model.Node) bool {
	switch {
	case n.Default != nil:
		return false
	case b.isInSet && hasStringServerDefault(n):
		// The hash receives "" for an omitted string, and must tell that from an explicit "".
		return n.Optional && !n.Computed
	}
	// Without a Default, the SDK plans nothing when an explicit 0 or false is deleted.
	return hasNonzeroServerDefault(n)
}

// bindElement returns the Elem of the list or set n.
func (b binder) bindElement(n *model.Node, path attrpath.Path) any {
	b.isInSet = b.isInSet || n.Kind == model.Set
	switch elem := getOrigin(n).schema.Elem.(type) {
	case *schema.Schema:
		return b.bind(n.Elem, path)
	case *schema.Resource:
		// In a nested SchemaFunc, the flag that ForceNew sets would be lost or would leak into other plans.
		block := *elem
		block.SchemaFunc, block.Schema = nil, make(map[string]*schema.Schema, len(n.Elem.Fields))
		for _, field := range n.Elem.Fields {
			block.Schema[field.Name] = b.bind(field, path.With(field.Step()))
		}
		return &block
	default:
		return elem
	}
}

// newSuppressor returns nil if the author's own suppressor, or none, is to stay.
func (b binder) newSuppressor(n *model.Node, path attrpath.Path) *boundSuppressor {
	isImplied := b.impliesSuppressor(n)
	if !isImplied && !getOrigin(n).helper.needsBinding() {
		return nil
	}
	s := newBoundSuppressor(b.scope, b.attribute, n, path)
	s.isInSet, s.forcesNew, s.needsModel = b.isInSet, b.forcesNew, s.needsModel || isImplied
	s.recordsUnset, s.readsUnknownAsZero = canRecordUnset(n), b.needsUnknownAsZero(n)
	return s
}

// impliesSuppressor reports whether n needs a suppressor because of what is declared elsewhere, or for a repair.
func (b binder) impliesSuppressor(n *model.Node) bool {
	switch {
	case !b.attribute.IsConfigurable():
		return false
	case !n.IsElement() && !n.IsConfigurable():
		return false
	case b.isInSet && n.Kind == model.Map:
		return b.forcesNew && n.Contains(affectsHash)
	case b.isInSet:
		return b.forcesNew && len(n.Forms) > 0
	case n.Kind == model.Set:
		return n.IsDeclared() || needsSetRepair(n)
	case n.IsElement():
		return false
	case n.HasServerDefault(), n.Unordered, hasImpliedEquality(n), b.needsUnknownAsZero(n):
		return true
	case n != b.attribute && n.Computed && n.Contains(hasStateFunc):
		// If it is omitted, the SDK would apply the StateFunc to the output that state has.
		return true
	}
	return n.IsCollection() && slices.ContainsFunc(n.Children(), hasImpliedEquality)
}

// needsUnknownAsZero reports whether the repair of a StateFunc could add a replacement to the list n.
// The SDK skips a list that equals its prior value, and reads an unknown value in it as zero. It
// does not skip one whose prior value has the output of a StateFunc.
func (b binder) needsUnknownAsZero(n *model.Node) bool {
	if b.isDeclared || n.Kind != model.List || !n.IsObjectCollection() {
		return false
	}
	return n.Contains(hasStateFunc) && n.Elem.Contains(func(n *model.Node) bool { return n.ForceNew && n.Kind != model.String })
}

// hasImpliedEquality reports whether a rule, or a helper on an enclosing list, may have given n a form or a match.
func hasImpliedEquality(n *model.Node) bool {
	if n.HasExplicitForm && len(n.Forms) > 0 {
		return true
	}
	return len(n.Matches) > 0
}

// hasNonzeroServerDefault reports whether OmittedIs has declared a number other than 0, or true.
func hasNonzeroServerDefault(n *model.Node) bool {
	return n.Kind != model.String && !n.IsZero(n.ServerDefault) && n.Optional && !n.Computed
}

// needsLibraryHash is only for a declared attribute. Elsewhere a provider may
// compare the set with one that it has built with the SDK's hash.
func needsLibraryHash(n *model.Node) bool {
	switch {
	case n.Kind != model.Set, hasCustomHash(n):
		return false
	case getOrigin(n).hasher != nil, n.Contains(affectsHash):
		return true
	}
	return !n.Contains(hasCustomHash) && n.Elem.Contains(isOptionalBlock)
}

// isOptionalBlock matters because the SDK's hash of an empty nested block differs between the configuration and the state.
func isOptionalBlock(n *model.Node) bool { return n.Optional && n.IsObjectCollection() }

func affectsHash(n *model.Node) bool {
	if n.Kind == model.String && n.HasServerDefault() {
		return true
	}
	return len(n.Forms) > 0 || n.Unordered
}

// needsSetRepair reports whether the SDK's hash gives an unchanged element of set
// another code in the configuration than in the state, which is a perpetual diff.
func needsSetRepair(set *model.Node) bool {
	switch {
	case set.Contains(hasStateFunc):
		// State has the output, so neither Terraform nor a custom hash finds the element of the input.
		return true
	case set.Contains(hasCustomHash):
		// The provider's hash decides which elements are equal.
		return false
	case set.Elem.Contains(func(n *model.Node) bool { return n.Optional && n.Computed }):
		return true
	case set.IsObjectCollection() && !slices.ContainsFunc(set.Elem.Fields, func(n *model.Node) bool { return n.Required && n.IsPrimitive() }):
		// The block can be empty.
		return true
	}
	return set.Elem.Contains(isOptionalBlock)
}

// needsBinding reports whether s has a helper, or may need a repair, at any depth.
// It runs for every attribute at the provider's start, so it builds no model.
func needsBinding(s *schema.Schema, isNested, isInSet bool) bool {
	block := GetBlock(s)
	switch {
	case isLibrarySuppressor(s.DiffSuppressFunc) && getHelper(s.DiffSuppressFunc).needsBinding():
		return true
	case getHasher(s.Set) != nil:
		return true
	case isNested && s.StateFunc != nil:
		return true
	case isInSet && s.Optional && s.Computed, isInSet && s.Optional && block != nil:
		return true
	}
	isInSet = isInSet || s.Type == schema.TypeSet
	if block == nil {
		elem, isSchema := s.Elem.(*schema.Schema)
		return isSchema && needsBinding(elem, true, isInSet)
	}
	for _, field := range block.SchemaMap() {
		if needsBinding(field, true, isInSet) {
			return true
		}
	}
	return false
}
