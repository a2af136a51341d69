package declare

import (
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// PathOptions controls how a helper on a list or set reads its paths, which start inside a block.
type PathOptions struct {
	// FirstIsEvery reads .0. as every element of a list.
	FirstIsEvery bool
	// AnyPrimitive allows a form on an integer or bool, where a custom suppressor can also be.
	AnyPrimitive bool
}

// Forms declares the form of each field in forms. A path to a collection selects its elements.
func (o PathOptions) Forms(forms map[string]equiv.Form) Declaration {
	return forEachField(o, forms, true, func(c Context, field fieldPath, form equiv.Form) {
		isAccepted := c.Node.Kind == model.String || isFloat(c.Node)
		if o.AnyPrimitive {
			isAccepted = c.Node.IsPrimitive()
		}
		switch {
		case form == nil:
			c.reportArgumentf("path %q: the form is nil", field.source)
			return
		case !isAccepted:
			c.reportArgumentf("path %q: a form applies only to strings and floats, and %[1]q is not a string", field.source)
			return
		case field.countSelectors() > 0:
			// The form of one element replaces the form of all elements.
			c.Node.Forms = nil
		}
		// A set hash uses the first form, and must agree with this one.
		if !isExact(form) {
			c.Node.Forms = slices.Insert(slices.Clip(c.Node.Forms), 0, model.Form{Normalize: form})
		}
		c.Node.HasExplicitForm = true
	})
}

// Matches is Forms for matches.
func (o PathOptions) Matches(matches map[string]equiv.Match) Declaration {
	return forEachField(o, matches, true, func(c Context, field fieldPath, match equiv.Match) {
		if match == nil || c.Node.Kind != model.String {
			c.reportArgumentf("path %q is not a string, or its match is nil", field.source)
			return
		}
		Matching(match)(c)
	})
}

// OmittedIs declares the server default of each field in defaults.
func (o PathOptions) OmittedIs(defaults map[string]any) Declaration {
	return forEachField(o, defaults, false, func(c Context, field fieldPath, value any) {
		switch literal, kind := model.NewLiteral(value); {
		case c.Node.IsElement():
			c.reportArgumentf("path %q must name a field of the block, or of a block inside it", field.source)
		case kind != c.Node.Kind:
			c.reportArgumentf("path %q is of a type that its value does not fit", field.source)
		default:
			c.Node.ServerDefault = literal
		}
	})
}

// Unordered declares that the order of the nested lists at paths is insignificant.
func (o PathOptions) Unordered(paths []string) Declaration {
	lists := make(map[string]struct{}, len(paths))
	for _, path := range paths {
		lists[path] = struct{}{}
	}
	return forEachField(o, lists, false, func(c Context, field fieldPath, _ struct{}) {
		if c.Node.Kind != model.List {
			c.reportArgumentf("path %q is not a list", field.source)
			return
		}
		c.Node.Unordered = true
	})
}

// fieldPath is a resolved path with the string that the author wrote.
type fieldPath struct {
	path   attrpath.Path
	source string
}

// countSelectors counts the steps that select one element.
func (f fieldPath) countSelectors() (count int) {
	for _, step := range f.path {
		if step.Kind == attrpath.Index || step.Kind == attrpath.Key {
			count++
		}
	}
	return count
}

// forEachField calls apply for the nodes at each path in values, from the most general path to the most specific.
func forEachField[T any](o PathOptions, values map[string]T, selectsElements bool, apply func(Context, fieldPath, T)) Declaration {
	return func(c Context) {
		if len(values) == 0 || !c.CheckType(engine.Blocks) {
			return
		}
		var fields []fieldPath
		for _, source := range slices.Sorted(maps.Keys(values)) {
			switch path := o.resolveField(c, source, selectsElements); {
			case path == nil:
			case slices.ContainsFunc(fields, func(earlier fieldPath) bool { return slices.Equal(earlier.path, path) }):
				c.reportArgumentf("path %q has two forms or values; join two forms with equiv.Chain", source)
			default:
				fields = append(fields, fieldPath{path, source})
			}
		}
		slices.SortStableFunc(fields, func(a, b fieldPath) int { return a.countSelectors() - b.countSelectors() })
		for _, field := range fields {
			for _, n := range c.Node.Elem.Select(field.path) {
				apply(c.At(n), field, values[field.source])
			}
		}
	}
}

// resolveField returns nil after reporting an error.
func (o PathOptions) resolveField(c Context, source string, selectsElements bool) attrpath.Path {
	block := c.Node.Elem
	target, ok := c.resolve(block, source)
	if !ok {
		return nil
	}
	// A block that has only computed fields is compared by all of them.
	hasArgument := slices.ContainsFunc(block.Fields, (*model.Node).IsConfigurable)
	for i, n := range target.Chain {
		isComputedOnly := hasArgument && !n.IsElement() && !n.IsConfigurable()
		if n.WriteOnly || isComputedOnly {
			c.reportArgumentf("path %q is never compared: %s is computed only, or write-only", source, target.Path[:i+1])
			return nil
		}
		if o.FirstIsEvery && target.Path[i] == (attrpath.Step{Kind: attrpath.Index}) {
			target.Path[i] = attrpath.Step{Kind: attrpath.Every}
		}
	}
	if selectsElements && target.Node().IsCollection() {
		return target.Path.With(attrpath.Step{Kind: attrpath.Every})
	}
	return target.Path
}
